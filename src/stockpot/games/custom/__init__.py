"""The engine for cooking systems that are data: one TOML file each."""
