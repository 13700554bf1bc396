package campaign

import (
	"cmp"
	"iter"
	"slices"

	"github.com/spelltoll/spelltoll/internal/store"
)

// The sizes of a page of the journal.
const (
	UsualPage = 20
	MaxPage   = 200
)

// PageQuery picks a page, by the viewer's own entry numbers. The zero PageQuery picks the newest entries.
type PageQuery struct {
	// After, if set, picks the oldest entries after that number; 0 is the journal's start.
	// Otherwise Before, unless it is 0, picks the newest entries before that one.
	After  *int64
	Before int64
	// Limit is [UsualPage] if 0, and at most [MaxPage].
	Limit int
	// Replaced includes, for the Game Master, the versions that an amend set aside.
	Replaced bool
}

// Page is a run of the journal, oldest first.
type Page struct {
	Entries []*Entry
	// More means that the journal goes on, in the direction that was asked for.
	More bool
}

func (*Page) reply() {}

// Last is the number of the page's newest entry, or 0.
func (p *Page) Last() int64 {
	if len(p.Entries) == 0 {
		return 0
	}
	return p.Entries[len(p.Entries)-1].Number
}

// place is an entry's stored number, and the one that the viewer knows it by.
type place struct{ stored, shown int64 }

// Page reads a page of the viewer's journal. Its cost does not grow with the journal.
func (l Lens) Page(query PageQuery) (*Page, error) {
	return l.page(query, l.c.Entry)
}

func (l Lens) page(query PageQuery, read func(stored int64) (*Entry, error)) (*Page, error) {
	places, more, err := l.places(query)
	if err != nil {
		return nil, err
	}
	page := &Page{More: more}
	for _, at := range places {
		e, err := read(at.stored)
		if err != nil {
			return nil, err
		}
		if !l.v.GameMaster {
			e = l.redact(e, at.shown)
		}
		page.Entries = append(page.Entries, e)
	}
	return page, nil
}

func (l Lens) places(query PageQuery) (places []place, more bool, _ error) {
	query.Limit = min(cmp.Or(max(query.Limit, 0), UsualPage), MaxPage)
	if query.After != nil {
		query.After = new(min(max(*query.After, 0), l.c.row.Last))
	}
	if !l.v.GameMaster {
		return l.playersPlaces(query)
	}
	filter := store.Filter{HideReplaced: !query.Replaced}
	switch {
	case query.After != nil:
		filter.From = *query.After + 1
	case query.Before == 1:
		return nil, false, nil
	default:
		filter.To, filter.NewestFirst = max(query.Before-1, 0), true
	}
	numbers, err := l.c.desk.tx.Numbers(l.c.row.ID, filter, query.Limit+1)
	for _, number := range slices.Sorted(slices.Values(numbers[:min(len(numbers), query.Limit)])) {
		places = append(places, place{number, number})
	}
	return places, len(numbers) > query.Limit, err
}

func (l Lens) playersPlaces(query PageQuery) (places []place, more bool, _ error) {
	n, err := l.numbering()
	if err != nil {
		return nil, false, err
	}
	total, err := n.shown(l.c.row.Last)
	if err != nil {
		return nil, false, err
	}
	var skipped, last int64
	if query.After != nil {
		skipped, last = *query.After, min(*query.After+int64(query.Limit), total)
		more = last < total
	} else {
		if last = total; query.Before > 0 {
			last = min(query.Before-1, total)
		}
		skipped = max(last-int64(query.Limit), 0)
		more = skipped > 0
	}
	if last <= skipped {
		return nil, false, nil
	}
	upTo := l.c.row.Last
	if last < total {
		if upTo, err = n.stored(last); err != nil {
			return nil, false, err
		}
	}
	numbers, err := n.newest(upTo, int(last-skipped))
	for i, number := range numbers {
		places = append(places, place{number, skipped + int64(i) + 1})
	}
	return places, more, err
}

// Entries streams all of the viewer's journal, oldest first. Read it while the desk is open.
func (l Lens) Entries() iter.Seq2[*Entry, error] {
	if l.v.GameMaster {
		return l.c.Entries(store.Filter{HideReplaced: true})
	}
	return func(yield func(*Entry, error) bool) {
		var shown int64
		for e, err := range l.c.Entries(store.Filter{Timeline: true}) {
			if err != nil {
				yield(nil, err)
				return
			}
			if l.sees(e) {
				if shown++; !yield(l.redact(e, shown), nil) {
					return
				}
			}
		}
	}
}
