"""What is done to the features before the kernel sees them."""
