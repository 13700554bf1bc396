package odds

import (
	"math/big"
	"math/bits"
	"math/rand/v2"
)

// drawBits is the length of the random number that picks a run's prong.
const drawBits = 63

// dealer makes one roll for each of many runs. Each run draws a number of its
// own, but bit by bit and 64 runs at a time, and only until its prong is plain.
type dealer struct {
	random rand.PCG
	// hands is a stack, to which deal adds.
	hands []hand
}

// hand is the runs that rolled alike.
type hand struct{ total, runs int }

// setBounds gives each prong the number that its range ends before.
func (f *fork) setBounds(chances *fractions) {
	if f.bounds != nil {
		return
	}
	var below big.Rat
	var bound big.Int
	for _, p := range f.prongs {
		below.Add(&below, chances.values[p.chance])
		f.bounds = append(f.bounds, bound.Quo(bound.Lsh(below.Num(), drawBits), below.Denom()).Uint64())
	}
}

func (d *dealer) deal(f *fork, runs int) {
	if f.prongs != nil {
		d.part(f, len(d.hands), 0, 0, drawBits, runs)
		return
	}
	random := rand.New(&d.random)
	for range runs {
		d.hands = append(d.hands, hand{f.dice.Throw(random), 1})
	}
}

// part deals runs whose numbers start as low does, and have free bits still to draw.
// None falls before the given prong. The hands of this roll begin at start.
func (d *dealer) part(f *fork, start, prong int, low uint64, free uint, runs int) {
	for runs > 0 {
		if runs == 1 {
			low, free = low+d.random.Uint64()&(1<<free-1), 0
		}
		for f.bounds[prong] <= low {
			prong++
		}
		if low+1<<free <= f.bounds[prong] {
			d.give(start, f.prongs[prong].total, runs)
			return
		}
		free--
		zeros := d.heads(runs)
		d.part(f, start, prong, low, free, zeros)
		low, runs = low+1<<free, runs-zeros
	}
}

func (d *dealer) give(start, total, runs int) {
	if last := len(d.hands) - 1; last >= start && d.hands[last].total == total {
		d.hands[last].runs += runs
	} else {
		d.hands = append(d.hands, hand{total, runs})
	}
}

// heads tosses that many coins.
func (d *dealer) heads(coins int) (heads int) {
	for ; coins > 64; coins -= 64 {
		heads += bits.OnesCount64(d.random.Uint64())
	}
	return heads + bits.OnesCount64(d.random.Uint64()>>(64-coins))
}
