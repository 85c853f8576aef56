"""The language server: findings as diagnostics, and fixes and decisions as code actions."""
