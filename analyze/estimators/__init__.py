"""Pure estimators over arrays. In every one of them the item is the unit of uncertainty."""
