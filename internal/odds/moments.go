package odds

import "github.com/spelltoll/spelltoll/internal/script"

// maxMoments bounds the points of a timeline.
const maxMoments = 300

// moments counts the points that a chart could show: one after each command or
// whole if, since only there is every branch at the same place in the plan.
func moments(nodes []node) (count int) {
	for _, n := range nodes {
		switch n.Kind {
		case script.Repeat:
			count += n.Times * moments(n.body)
		case script.Command, script.If:
			count++
		}
	}
	return count
}

// chartedMoments picks the moments of a timeline, each true if it ends a round:
// a line outside any loop, or one pass of an outermost loop. A long plan is
// sampled at the ends of rounds, so that like is set beside like.
func chartedMoments(nodes []node) map[int]bool {
	const enoughRounds = 20
	ends := []int{0}
	for i, n := range nodes {
		passes, each := 1, moments(nodes[i:i+1])
		if n.Kind == script.Repeat {
			passes, each = n.Times, moments(n.body)
		}
		for pass := 0; pass < passes && each > 0; pass++ {
			ends = append(ends, ends[len(ends)-1]+each)
		}
	}
	charted := map[int]bool{}
	last := ends[len(ends)-1]
	for i := 0; i <= maxMoments && (last <= maxMoments || len(ends) < enoughRounds); i++ {
		charted[i*last/maxMoments] = false
	}
	for i := range maxMoments + 1 {
		charted[ends[i*(len(ends)-1)/maxMoments]] = true
	}
	return charted
}
