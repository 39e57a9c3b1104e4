"""The page: the only code that imports pyscript or js."""
