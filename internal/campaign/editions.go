package campaign

import "github.com/spelltoll/spelltoll/internal/engine"

// After returns the rules and the world as an entry left them.
func (c *Campaign) After(e *Entry) (Edition, *engine.World, error) {
	return c.worldAfter(e.Header, e.State)
}

// Editions lists every version of the rules that the campaign has had, oldest first.
func (c *Campaign) Editions() ([]Edition, error) {
	if c.edition.Source == nil {
		return []Edition{c.edition}, nil
	}
	sources, err := c.desk.tx.Sources(c.row.ID)
	editions := make([]Edition, len(sources))
	for i := 0; err == nil && i < len(sources); i++ {
		editions[i], err = c.desk.shelf.Rules.stored(c.desk.tx, c.row.ID, sources[i].Hash)
	}
	return editions, err
}
