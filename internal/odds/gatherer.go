package odds

import (
	"math"
	"math/big"
	"math/bits"
)

// gatherer builds one crowd from others in two passes: every move is reserved,
// which merges equal situations and sizes the columns, and then carried out.
type gatherer struct {
	*graph
	crowd  *crowd
	stamp  uint64
	places map[situation]int32 // of members with counts
	spare  []*crowd
	// held is the size of all the crowds, whether in use or spare.
	held int64
}

func (g *gatherer) begin(denominator *big.Int) {
	c := &crowd{}
	if last := len(g.spare) - 1; last >= 0 {
		c, g.spare = g.spare[last], g.spare[:last]
	}
	g.held -= c.size()
	clear(c.members)
	*c = crowd{
		members: c.members[:0], spans: c.spans[:0], words: c.words[:0],
		denominator: denominator, columns: 1 + len(g.beside), width: len(denominator.Bits()),
	}
	g.crowd = c
	g.stamp++
	clear(g.places)
}

// release takes back a crowd that is no longer needed.
func (g *gatherer) release(c *crowd) { g.spare = append(g.spare, c) }

// place returns the situation's number in the new crowd.
func (g *gatherer) place(s situation) int32 {
	c := g.crowd
	place := int32(len(c.members))
	if s.state = g.current(s.state); s.counts == "" {
		if s.stamp == g.stamp {
			return s.place
		}
		s.stamp, s.place = g.stamp, place
	} else {
		if known, ok := g.places[s]; ok {
			return known
		}
		if g.places == nil {
			g.places = map[situation]int32{}
		}
		g.places[s] = place
	}
	c.members, c.spans = append(c.members, s), append(c.spans, span{})
	for range c.columns - 1 {
		c.spans = append(c.spans, span{low: math.MaxInt64, high: math.MinInt64})
	}
	return place
}

// reserve makes room for a member of another crowd to become s, with its tallies shifted.
func (g *gatherer) reserve(s situation, from *crowd, member int, shifts []int64) int32 {
	place, c := g.place(s), g.crowd
	for column := 1; column < c.columns; column++ {
		old, shift := from.span(member, column), at(shifts, column-1)
		room := &c.spans[int(place)*c.columns+column]
		room.low, room.high = min(room.low, old.low+shift), max(room.high, old.high+shift)
	}
	return place
}

// allocate ends the reserving.
func (g *gatherer) allocate() error {
	c, cells := g.crowd, 0
	room := (g.limit - g.bytes - g.held) / int64(c.width*bits.UintSize/8) / 2 // half is for growth
	for i := range c.spans {
		s := &c.spans[i]
		if room -= int64(min(uint64(s.high-s.low), math.MaxInt32)) + 1; room < 0 {
			return errTooLarge
		}
		s.first, cells = cells, cells+s.cells()
	}
	if size := cells * c.width; size > cap(c.words) {
		c.words = make([]big.Word, size, 2*size)
	} else {
		c.words = c.words[:size]
		clear(c.words)
	}
	return nil
}

// carry adds a member's weights, times a factor, at the place reserved for it.
// Both crowds must be equally wide. It returns the work done.
func (g *gatherer) carry(place int32, from *crowd, member int, shifts []int64, factor []big.Word) (work int) {
	c := g.crowd
	addProduct(c.weight(int(place)), from.weight(member), factor)
	for column := 1; column < c.columns; column++ {
		old, room := from.span(member, column), c.spans[int(place)*c.columns+column]
		first := room.first + int(old.low+at(shifts, column-1)-room.low)
		addProduct(c.cells(first, old.cells()), from.cells(old.first, old.cells()), factor)
		work += old.cells()
	}
	return workPerBranch + (work+1)*c.width*len(factor)
}

// finish returns the new crowd.
func (g *gatherer) finish() *crowd {
	g.held += g.crowd.size()
	return g.crowd
}

// alone returns a crowd of one situation.
func (g *gatherer) alone(s situation, weight big.Word, denominator *big.Int) *crowd {
	g.begin(denominator)
	c := g.crowd
	c.columns, c.clock = 1, clock{at: g.plan.world.Clock, set: true}
	g.place(s)
	c.words = append(c.words, weight)
	return g.finish()
}

// selection is some members of a crowd. A nil keep means all of them.
type selection struct {
	*crowd
	keep func(member int) bool
}

// gather returns one crowd of all that is selected.
func (g *gatherer) gather(parts ...selection) (*crowd, error) {
	denominator := parts[0].denominator
	for _, part := range parts[1:] {
		denominator = lcm(denominator, part.denominator)
	}
	g.begin(denominator)
	each := func(part selection, do func(member int)) {
		for i := range part.members {
			if part.keep == nil || part.keep(i) {
				do(i)
			}
		}
	}
	for _, part := range parts {
		each(part, func(i int) {
			g.reserve(part.members[i], part.crowd, i, nil)
			g.crowd.clock.include(part.clock, 0)
		})
	}
	if err := g.allocate(); err != nil {
		return nil, err
	}
	work := workPerLine
	for _, part := range parts {
		g.widen(part.crowd)
		factor := new(big.Int).Quo(denominator, part.denominator).Bits()
		each(part, func(i int) { work += g.carry(g.place(part.members[i]), part.crowd, i, nil, factor) })
	}
	return g.finish(), g.meter.spend(int64(work))
}

// widen makes a crowd as wide as the new one.
func (g *gatherer) widen(c *crowd) {
	g.held -= c.size()
	c.widen(g.crowd.width)
	g.held += c.size()
}
