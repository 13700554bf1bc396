package odds

import (
	"maps"
	"sync"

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
	// scout runs rules for the graph's own goroutine.
	*scout
	tallies
	group  *group
	reader engine.Reader

	states map[string]*state
	// era counts the times that the graph has forgotten everything.
	era int32

	// While several scouts are out they only read states, and put new ones in pending.
	// The lock guards that, the fields below it, and the tallies.
	lock    sync.Mutex
	pending map[string]*state
	meter   *meter
	// settings is never forgotten, since the keys of states in use rest on it.
	settings                   map[string]int
	bytes, settingBytes, limit int64
}

func newGraph(p *plan, of *group, m *meter, memory int64) *graph {
	g := &graph{
		tallies: tallies{plan: p, effects: map[string]*effect{}},
		meter:   m, group: of, states: map[string]*state{}, settings: map[string]int{}, limit: memory,
	}
	g.scout = newScout(g, newFractions())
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
	world := g.group.start(g.plan.world)
	s, _ := g.intern(world, &state{world: *world}, true)
	return situation{state: s}
}

func (g *graph) settingOf(key []byte) int {
	g.lock.Lock()
	defer g.lock.Unlock()
	setting := g.settings[string(key)]
	if setting == 0 {
		setting = len(g.settings) + 1
		g.settings[string(key)] = setting
		g.settingBytes += int64(bytesPerState + bytesPerKeyByte*len(key))
	}
	return setting
}

func (g *graph) admit(s *state) {
	if s.era = g.era; g.pending != nil {
		g.pending[s.key] = s
	} else {
		g.states[s.key] = s
	}
	g.bytes += s.size()
}

// together runs f, during which any number of scouts may be out at once.
func (g *graph) together(f func()) {
	g.pending = map[string]*state{}
	f()
	maps.Copy(g.states, g.pending)
	g.pending = nil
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
