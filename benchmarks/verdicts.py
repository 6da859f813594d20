"""Print a measured figure beside its target."""


def report(what, figure, target="", met=True):
    verdict = f"target {target}: {'met' if met else 'MISSED'}" if target else ""
    print(f"{what:<57} {figure:<33} {verdict}", flush=True)
    return met
