"""The window, with its menus, bars and modes."""
