"""Running commands against one campaign file: roles, views, history, export and import."""
