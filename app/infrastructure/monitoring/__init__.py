"""What an operator watches: health, metrics and the request log."""
