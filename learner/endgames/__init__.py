"""The true V(b) of every board with six pieces or fewer.

`index` gives each board a cell, `tables` reads a cell, and `solver` works out a group of them.
`build` solves every group, `store` keeps the results, and `ending` solves the game in hand.
"""
