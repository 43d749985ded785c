"""The true V(b) of every board with few pieces: its `index`, its `solver` and its `store`."""
