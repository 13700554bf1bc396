package engine

// Shared is state that belongs to no caster, such as a map of places. Its type
// follows the rules of a [Sheet]'s fields.
type Shared[T any] struct {
	// New returns the state of a new campaign.
	New func() *T
}

// SharedState is a [Shared] with its type forgotten.
type SharedState interface {
	initial() any
	zero() any
}

func (s Shared[T]) initial() any { return s.New() }
func (Shared[T]) zero() any      { return new(T) }

// Read returns the state, which the rule must not change.
func (Shared[T]) Read(t *Turn) *T { return t.world.Shared.(*T) }

// Edit returns a copy of the state that the rule may change.
func (s Shared[T]) Edit(t *Turn) *T {
	t.effects.ChangedShared = true
	if t.world.Shared == t.before.Shared {
		t.world.Shared = clone(s.Read(t))
	}
	return s.Read(t)
}
