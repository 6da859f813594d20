"""Which edit makes a figure fair?"""
