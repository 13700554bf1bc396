package engine

import "slices"

// Stepper runs commands in silence, for odds. It reuses its memory, so what
// Step returns is valid only until the next Step.
type Stepper struct {
	turn   Turn
	copier copier
	// copied means that the last step used the copier.
	copied bool

	keyCodec *codec
	lists    []listKey // one for each of its references
}

// Step runs a command with no explanation. It leaves the world's tallies alone,
// and reports them in the effects, which are set for a refusal too.
func (s *Stepper) Step(w *World, call *Call, table Table) (*World, *Effects, error) {
	t := &s.turn
	t.begin(w, table)
	s.copied = false
	err := t.bind(call.Args)
	if err == nil {
		s.copyAhead()
		err = t.apply(call)
	}
	return &t.world, &t.effects, err
}

// copyAhead copies the sheet that the rule is likeliest to change, into recycled memory if there is any.
func (s *Stepper) copyAhead() {
	t, i := &s.turn, 0
	if len(t.world.Casters) != 1 {
		at := slices.IndexFunc(t.args, func(g Given) bool { return g.Param.Kind == KindCaster })
		if at < 0 {
			return
		}
		i = t.world.index(CasterID(t.args[at].Values[0].Number))
	}
	t.world.Casters[i], s.copied = s.copier.copy(t.world.Casters[i]).(Sheet), true
}

// Recycle promises that no sheet or error from the last Step is still held, so
// that the next may reuse their memory. Most steps end in a state already known.
func (s *Stepper) Recycle() { s.copier.held = s.copier.held && !s.copied }

// Reader reads measures as [World.Read] does, but reuses its memory.
type Reader struct{ turn Turn }

// Read returns one measure of a caster.
func (r *Reader) Read(w *World, c Sheet, m *Measure[Sheet]) Reading {
	r.turn.begin(w, Table{})
	return m.Read(&r.turn, c)
}

// Clone returns a world that outlives the [Stepper]'s next step.
func (w *World) Clone() *World {
	kept := *w
	kept.Casters = slices.Clone(w.Casters)
	return &kept
}
