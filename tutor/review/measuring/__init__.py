"""A card measured against the whole deal, on the layouts that declarer could not rule out."""
