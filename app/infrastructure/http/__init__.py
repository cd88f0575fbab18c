"""What every route of the HTTP API shares: parsing, paging, errors and the OpenAPI document."""
