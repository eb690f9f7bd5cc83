"""The documents of the workbench: opening, drafting, editing and delivering them."""
