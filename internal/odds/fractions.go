package odds

import "math/big"

// fraction numbers an exact chance among [fractions].
type fraction int32

// certain is the fraction 1.
const certain fraction = 0

// fractions numbers exact chances, and remembers their sums and products. Many
// states meet the same few chances, so almost no arithmetic is done twice.
type fractions struct {
	values         []*big.Rat
	floats         []float64
	numbers        map[string]fraction
	products, sums map[uint64]fraction
	bytes          int64
}

func newFractions() *fractions {
	f := &fractions{numbers: map[string]fraction{}, products: map[uint64]fraction{}, sums: map[uint64]fraction{}}
	f.number(big.NewRat(1, 1))
	return f
}

func (f *fractions) number(p *big.Rat) fraction {
	key, _ := p.GobEncode() // it fails only for numbers of gigabytes
	n, ok := f.numbers[string(key)]
	if !ok {
		n = fraction(len(f.values))
		f.values, f.numbers[string(key)] = append(f.values, p), n
		f.bytes += int64(bytesPerFraction + 2*len(key))
	}
	return n
}

func (f *fractions) times(a, b fraction) fraction {
	if a == certain {
		return b
	}
	return f.combine(f.products, (*big.Rat).Mul, a, b)
}

func (f *fractions) plus(a, b fraction) fraction { return f.combine(f.sums, (*big.Rat).Add, a, b) }

func (f *fractions) combine(known map[uint64]fraction, op func(z, x, y *big.Rat) *big.Rat, a, b fraction) fraction {
	pair := uint64(a)<<32 | uint64(b)
	n, ok := known[pair]
	if !ok {
		n = f.number(op(new(big.Rat), f.values[a], f.values[b]))
		known[pair] = n
		f.bytes += bytesPerBranch
	}
	return n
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
