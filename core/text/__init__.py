"""Numbers, formulas and sentences, as the window and the command line show and read them."""
