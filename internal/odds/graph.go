package odds

import (
	"encoding/binary"
	"slices"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// state is a world as far as any rule can tell. Equal states are one pointer.
type state struct {
	key   string
	world engine.World
	// setting numbers its options and shared state, which seldom change.
	setting int
	// lastID is the newest caster's, so that no id is given twice.
	lastID engine.CasterID
	links  []link
	era    int32

	// place is where the state stands in the crowd being gathered, if stamp is that crowd's.
	place int32
	stamp uint64
}

// link is what is known of one command in one state: all its branches for exact
// work, or as much of its tree of rolls as a simulation has met.
type link struct {
	call     *engine.Call
	branches []branch
	root     *twig
}

// branch is one distinct result of a command.
type branch struct {
	to     *state
	effect *effect
	chance fraction
}

// situation is a state with the tallies that matter to the plan.
type situation struct {
	*state
	counts counts
}

func (s situation) after(b *branch) situation { return situation{b.to, s.counts.plus(b.effect.joined)} }

// graph remembers the states of one group, and where each command leads from them.
type graph struct {
	*enumerator
	tallies
	meter *meter
	group *group
	table engine.Table

	states map[string]*state
	// settings is never forgotten, since the keys of states in use rest on it.
	settings     map[string]int
	settingBytes int64
	// era counts the times that the graph has forgotten everything.
	era          int32
	bytes, limit int64

	reader   engine.Reader
	inGroup  []bool // by position among the casters
	lastID   engine.CasterID
	stateKey []byte
	found    []branch
}

func newGraph(p *plan, of *group, m *meter, memory int64) *graph {
	g := &graph{
		enumerator: newEnumerator(), tallies: tallies{plan: p, effects: map[string]*effect{}},
		meter: m, group: of, states: map[string]*state{}, settings: map[string]int{}, limit: memory,
	}
	g.table = engine.Table{Ledger: p.ledger, NewID: func() engine.CasterID {
		g.lastID++
		return g.lastID
	}}
	return g
}

// start returns the situation that the plan's nodes start from.
func (g *graph) start() situation {
	g.lastID = 0
	for _, sheet := range g.plan.world.Casters {
		g.lastID = max(g.lastID, sheet.Identity().ID)
	}
	for key := range g.plan.world.Tallies {
		g.lastID = max(g.lastID, key.Caster)
	}
	s, _ := g.intern(g.plan.world, &state{world: *g.plan.world}, true)
	return situation{state: s}
}

// owns reports whether the i'th caster of a world is the group's. While groups
// are apart casters are only ever added, so a position keeps its meaning.
func (g *graph) owns(w *engine.World, i int) bool {
	if g.group == nil {
		return true
	}
	for len(g.inGroup) <= i {
		g.inGroup = append(g.inGroup, g.group.has(engine.NameOf(w.Casters[len(g.inGroup)])))
	}
	return g.inGroup[i]
}

// intern returns the state of a world that a command made from another, and whether it is new.
func (g *graph) intern(w *engine.World, from *state, changedShared bool) (*state, bool) {
	setting := from.setting
	if changedShared {
		g.stateKey = w.AppendSettingKey(g.stateKey[:0])
		if setting = g.settings[string(g.stateKey)]; setting == 0 {
			setting = len(g.settings) + 1
			g.settings[string(g.stateKey)] = setting
			g.settingBytes += int64(bytesPerState + bytesPerKeyByte*len(g.stateKey))
		}
	}
	phase := w.Clock
	if phase >= engine.Clock(g.plan.cycle) {
		phase %= engine.Clock(g.plan.cycle)
	}
	key := binary.AppendUvarint(g.stateKey[:0], uint64(setting))
	key = binary.AppendUvarint(binary.AppendUvarint(key, uint64(phase)), uint64(g.lastID))
	for i, sheet := range w.Casters {
		if g.owns(w, i) {
			key = g.stepper.AppendSheetKey(key, sheet)
		}
	}
	g.stateKey = key
	if s := g.states[string(key)]; s != nil {
		return s, false
	}
	s := &state{setting: setting, key: string(key), world: *w, lastID: g.lastID}
	s.world.Clock, s.world.Casters = phase, slices.Clone(w.Casters)
	for i := 0; g.group != nil && i < len(from.world.Casters); i++ {
		if !g.owns(w, i) {
			s.world.Casters[i] = from.world.Casters[i]
		}
	}
	g.admit(s)
	return s, true
}

func (g *graph) admit(s *state) {
	s.era, g.states[s.key] = g.era, s
	g.bytes += s.size()
}

func (s *state) size() int64 {
	return int64(bytesPerState + bytesPerKeyByte*len(s.key) + 16*len(s.world.Casters))
}

// forget frees all that the graph knows. States still in use come back through current.
func (g *graph) forget() {
	for _, s := range g.states {
		s.links = nil
	}
	g.states, g.effects, g.bytes = map[string]*state{}, map[string]*effect{}, 0
	g.era++
}

// current returns the graph's own pointer for a state that it may have forgotten.
func (g *graph) current(s *state) *state {
	if s.era == g.era {
		return s
	}
	if known := g.states[s.key]; known != nil {
		return known
	}
	g.admit(s)
	return s
}

func (s *state) link(call *engine.Call) *link {
	for i := len(s.links) - 1; i >= 0; i-- {
		if s.links[i].call == call {
			return &s.links[i]
		}
	}
	s.links = append(s.links, link{call: call})
	return &s.links[len(s.links)-1]
}

// branches returns every distinct result of a command, running the rule only the first time.
func (g *graph) branches(from *state, call *engine.Call) ([]branch, error) {
	l := from.link(call)
	if l.branches != nil {
		return l.branches, nil
	}
	g.found, g.lastID = g.found[:0], from.lastID
	err := g.each(&from.world, call, g.table, maxOutcomes, func(end leaf) error {
		b, err := g.arrive(from, call, end, len(g.path) > 0)
		if err == nil {
			g.merge(b)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	l.branches = append(l.branches, g.found...)
	g.bytes += int64(bytesPerBranch * (len(l.branches) + 1))
	return l.branches, nil
}

// merge adds a branch to those found, or its chance to an equal one among the latest.
func (g *graph) merge(b branch) {
	const lookBack = 64
	for i := len(g.found) - 1; i >= max(0, len(g.found)-lookBack); i-- {
		if known := &g.found[i]; known.to == b.to && known.effect == b.effect {
			known.chance = g.fractions.plus(known.chance, b.chance)
			return
		}
	}
	g.found = append(g.found, b)
}

// arrive turns the end of one run of a rule into a branch.
func (g *graph) arrive(from *state, call *engine.Call, end leaf, rolled bool) (branch, error) {
	if g.group != nil && couples(&from.world, call, end, rolled) {
		return branch{}, errCoupled
	}
	b := branch{to: from, chance: end.chance, effect: g.effectOf(end, engine.Seconds(end.world.Clock-from.world.Clock))}
	kept := false
	if end.refusal == nil {
		b.to, kept = g.intern(end.world, from, end.effects.ChangedShared)
	}
	if !kept {
		g.stepper.Recycle()
	}
	g.lastID = from.lastID
	if g.bytes+g.settingBytes+g.fractions.bytes > g.limit {
		return b, errTooLarge
	}
	return b, g.meter.spend(int64(workPerRule + workPerKeyByte*len(b.to.key)))
}
