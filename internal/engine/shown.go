package engine

// Describe returns words that depend on the total more finely than the rule
// does, such as its colour on a chart. They must not decide any state.
func (s Shown) Describe(words func(total int) string) string { return words(s.total) }
