"""What a student works out on paper: the derivation, its picture, and a check of their answer."""
