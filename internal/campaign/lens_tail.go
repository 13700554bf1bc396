package campaign

import (
	"reflect"
	"slices"
)

// Tail is the end of a viewer's journal, kept up to date by [Lens.Follow].
type Tail struct {
	// Page is the newest entries.
	Page
	// Fresh is those that the tail before this one lacked, oldest first.
	Fresh []*Entry
	// Rewritten means that Fresh does not tell all: older entries changed, or too many came at once.
	Rewritten bool

	// mark is the newest stored entry when it was read.
	mark int64
}

// Follow returns the journal's end now. Given the same viewer's last tail, it reads only what is new.
func (l Lens) Follow(old *Tail) (*Tail, error) {
	tail := &Tail{mark: l.c.row.Last}
	read := func(query PageQuery) (*Page, error) { return l.page(query, l.c.cached().entry) }
	if old != nil {
		fresh, err := read(PageQuery{After: new(old.Last()), Limit: MaxPage})
		if err != nil {
			return nil, err
		}
		if tail.Rewritten, err = l.c.desk.tx.Rewritten(l.c.row.ID, old.mark); err != nil {
			return nil, err
		}
		if tail.Rewritten { // perhaps only in what this viewer never sees
			then, err := read(PageQuery{Before: old.Last() + 1})
			if err != nil {
				return nil, err
			}
			tail.Rewritten = !reflect.DeepEqual(then.Entries, old.Entries)
		}
		tail.Fresh, tail.Rewritten = fresh.Entries, tail.Rewritten || fresh.More
		if !tail.Rewritten {
			all := slices.Concat(old.Entries, fresh.Entries)
			tail.Page = Page{all[max(0, len(all)-UsualPage):], old.More || len(all) > UsualPage}
			return tail, nil
		}
	}
	newest, err := read(PageQuery{})
	if err != nil {
		return nil, err
	}
	tail.Page = *newest
	return tail, nil
}
