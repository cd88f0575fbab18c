"""Daily deals: a round for each variant and UTC date, which anyone may enter."""
