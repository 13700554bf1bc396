package odds

import (
	"math/big"
	"sync"
)

// fraction numbers an exact chance among [fractions].
type fraction int32

// certain is the fraction 1.
const certain fraction = 0

// fractions numbers exact chances. While goroutines share it, they must use only
// number, value and size.
type fractions struct {
	lock    sync.Mutex
	values  []*big.Rat
	numbers map[string]fraction
	floats  []float64
	bytes   int64
}

func newFractions() *fractions {
	f := &fractions{numbers: map[string]fraction{}}
	f.number(big.NewRat(1, 1))
	return f
}

func (f *fractions) number(p *big.Rat) fraction {
	key, _ := p.GobEncode() // it fails only for numbers of gigabytes
	f.lock.Lock()
	defer f.lock.Unlock()
	n, ok := f.numbers[string(key)]
	if !ok {
		n = fraction(len(f.values))
		f.values, f.numbers[string(key)] = append(f.values, p), n
		f.bytes += int64(bytesPerFraction + 2*len(key))
	}
	return n
}

func (f *fractions) value(n fraction) *big.Rat {
	f.lock.Lock()
	defer f.lock.Unlock()
	return f.values[n]
}

func (f *fractions) size() int64 {
	f.lock.Lock()
	defer f.lock.Unlock()
	return f.bytes
}

// common returns the chances' least common denominator, and sets each one's numerator over it.
func (f *fractions) common(chances []fraction, numerators [][]big.Word) *big.Int {
	common := big.NewInt(1)
	for _, chance := range chances {
		common = lcm(common, f.values[chance].Denom())
	}
	for _, chance := range chances {
		p, numerator := f.values[chance], new(big.Int)
		numerators[chance] = numerator.Mul(numerator.Quo(common, p.Denom()), p.Num()).Bits()
	}
	return common
}

func (f *fractions) approximate(n fraction) float64 {
	for len(f.floats) <= int(n) {
		float, _ := f.values[len(f.floats)].Float64()
		f.floats = append(f.floats, float)
	}
	return f.floats[n]
}

// arithmetic remembers sums and products. Many states meet the same few chances, so almost none is worked out twice.
type arithmetic struct {
	fractions      *fractions
	products, sums map[uint64]fraction
}

func (m *arithmetic) times(a, b fraction) fraction {
	if a == certain {
		return b
	}
	return m.combine(m.products, (*big.Rat).Mul, a, b)
}

func (m *arithmetic) plus(a, b fraction) fraction { return m.combine(m.sums, (*big.Rat).Add, a, b) }

func (m *arithmetic) combine(known map[uint64]fraction, op func(z, x, y *big.Rat) *big.Rat, a, b fraction) fraction {
	const mostKnown = 1 << 16
	pair := uint64(a)<<32 | uint64(b)
	n, ok := known[pair]
	if !ok {
		if len(known) == mostKnown {
			clear(known)
		}
		n = m.fractions.number(op(new(big.Rat), m.fractions.value(a), m.fractions.value(b)))
		known[pair] = n
	}
	return n
}
