"""Points as frozen values, and ways to make, split and relabel them."""
