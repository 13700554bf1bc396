package odds

import (
	"cmp"
	"math/big"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// exactMover follows every branch, with its exact chance.
type exactMover struct {
	*gatherer
	scouts     []*scout
	unknown    []*state
	branchesOf [][]branch
	reserved   []int32
	// factors holds, for each of the chances in use, its numerator over their common denominator.
	factors [][]big.Word
	inUse   []fraction
	// work is the arithmetic of all commands so far.
	work int64
}

// exactly walks one group through the plan.
func exactly(p *plan, of *group, m *meter, memory int64, progress func(done float64)) (*findings, error) {
	g := &gatherer{graph: newGraph(p, of, m, memory)}
	mover := &exactMover{gatherer: g, scouts: []*scout{g.scout}}
	w := &walker{gatherer: g, mover: mover, findings: newFindings()}
	ahead := forecast{budget: m.left}
	w.progress = func(moment int) error {
		progress(float64(moment) / float64(w.last))
		if ahead.hopeless(mover.work, moment, w.last) {
			return errTooLarge
		}
		return nil
	}
	return w.findings, w.walk(g.alone(g.start(), 1, big.NewInt(1)))
}

func (e *exactMover) move(from *crowd, call *engine.Call) (*crowd, share, error) {
	if err := e.expand(from, call); err != nil {
		return nil, share{}, err
	}
	common := e.fractions.common(e.inUse, e.factors)
	e.begin(new(big.Int).Mul(common, from.denominator))
	e.reserved = e.reserved[:0]
	for i, s := range from.members {
		for j := range e.branchesOf[i] {
			b := &e.branchesOf[i][j]
			e.reserved = append(e.reserved, e.reserve(s.after(b), from, i, b.effect.beside))
			e.crowd.clock.include(from.clock, b.effect.elapsed)
		}
	}
	e.crowd.width = max(e.crowd.width, from.width)
	if err := e.allocate(); err != nil {
		return nil, share{}, err
	}
	e.widen(from)
	refused := share{denominator: e.crowd.denominator}
	var weight, heaviest big.Int
	refusedWeight, places, work := make([]big.Word, from.width), e.reserved, workPerLine
	for i, s := range from.members {
		for j, b := range e.branchesOf[i] {
			work += e.carry(places[j], from, i, b.effect.beside, e.factors[b.chance])
			if b.effect.refused {
				addProduct(refusedWeight, from.weight(i), e.factors[b.chance])
				if refused.example == nil || weight.SetBits(from.weight(i)).Cmp(&heaviest) > 0 {
					refused.example = s.state
					heaviest.SetBits(from.weight(i))
				}
			}
		}
		if places = places[len(e.branchesOf[i]):]; int64(work) > e.meter.left {
			break
		}
	}
	refused.weight, e.work = new(big.Int).SetBits(refusedWeight), e.work+int64(work)
	return e.finish(), refused, e.meter.spend(int64(work))
}

// expand finds each member's branches, and the distinct chances among them.
func (e *exactMover) expand(from *crowd, call *engine.Call) error {
	for _, chance := range e.inUse {
		e.factors[chance] = nil
	}
	if err := e.scoutAhead(from, call); err != nil {
		return err
	}
	e.branchesOf, e.inUse = e.branchesOf[:0], e.inUse[:0]
	var moves int64
	for _, s := range from.members {
		branches, err := e.branches(s.state, call)
		if err != nil {
			return err
		}
		if moves += int64(len(branches)); e.bytes+e.held+moves*bytesPerMember > e.limit {
			return errTooLarge
		}
		e.branchesOf = append(e.branchesOf, branches)
		for len(e.factors) < len(e.fractions.values) {
			e.factors = append(e.factors, nil)
		}
		for _, b := range branches {
			if e.factors[b.chance] == nil {
				e.factors[b.chance], e.inUse = one, append(e.inUse, b.chance)
			}
		}
	}
	return e.settle()
}

// scoutAhead runs the rule on every core, if the crowd has enough states that are new to the command.
func (e *exactMover) scoutAhead(from *crowd, call *engine.Call) error {
	const statesPerScout, statesPerTurn = 24, 4
	e.unknown = e.unknown[:0]
	e.stamp++
	for _, s := range from.members {
		if s.stamp != e.stamp && s.link(call).branches == nil {
			s.stamp, e.unknown = e.stamp, append(e.unknown, s.state)
		}
	}
	scouts := min(runtime.GOMAXPROCS(0), len(e.unknown)/statesPerScout)
	if scouts < 2 {
		return nil
	}
	for len(e.scouts) < scouts {
		e.scouts = append(e.scouts, newScout(e.graph, e.fractions))
	}
	// States are handed out in order, so the first to fail is always among those tried.
	var next atomic.Int64
	failures := make([]error, len(e.unknown)+1)
	work := func(s *scout) {
		for {
			end := int(next.Add(statesPerTurn))
			if end-statesPerTurn >= len(e.unknown) {
				return
			}
			for i := end - statesPerTurn; i < min(end, len(e.unknown)); i++ {
				if _, failures[i] = s.branches(e.unknown[i], call); failures[i] != nil {
					next.Add(int64(len(e.unknown)))
					return
				}
			}
		}
	}
	e.together(func() {
		var out sync.WaitGroup
		for _, s := range e.scouts[1:scouts] {
			out.Go(func() { work(s) })
		}
		work(e.scouts[0])
		out.Wait()
	})
	for _, s := range e.scouts {
		failures[len(e.unknown)] = s.settle()
	}
	return cmp.Or(failures...)
}
