"""What each block of a filing stands under: its Item, its headings and its title."""
