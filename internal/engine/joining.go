package engine

// Joining reports whether this command is adding the caster. An Edit hook that
// explains a change asks it, since a new sheet has no past to compare with.
func (t *Turn) Joining(c Sheet) bool { return t.before.Caster(c.Identity().ID) == nil }
