"""Reports: a page that stands alone, with its sheets and charts beside it."""
