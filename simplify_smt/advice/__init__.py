"""What is still hard once the edits are made. It knows no format."""
