package campaign

import "github.com/spelltoll/spelltoll/internal/engine"

// lensCache is what lenses on one state of a campaign work out once between them.
type lensCache struct {
	c     *Campaign
	last  int64
	world *engine.World
	// players is the status that holds whatever any player may see.
	players *Status
	entries map[int64]*Entry
}

// cached returns the cache of the present state. A change, or a copy of the campaign, starts a new one.
func (c *Campaign) cached() *lensCache {
	if old := c.cache; old == nil || old.c != c || old.last != c.row.Last || old.world != c.world {
		c.cache = &lensCache{c: c, last: c.row.Last, world: c.world, entries: map[int64]*Entry{}}
	}
	return c.cache
}

func (cache *lensCache) entry(stored int64) (e *Entry, err error) {
	if e = cache.entries[stored]; e == nil {
		if e, err = cache.c.Entry(stored); err == nil {
			e.State = nil
			cache.entries[stored] = e
		}
	}
	return e, err
}
