package campaign

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/spelltoll/spelltoll/internal/engine"
	"github.com/spelltoll/spelltoll/internal/store"
)

// Ledger returns the present records, and the names seen. It grows with the
// campaign's history, so it is read only when it is first asked for.
func (c *Campaign) Ledger() (*engine.Ledger, error) {
	if c.ledger != nil {
		return c.ledger, nil
	}
	ledger := &engine.Ledger{}
	for data, err := range c.desk.tx.Memories(c.row.ID, c.unread) {
		if err != nil {
			return nil, err
		}
		var memory Memory
		if err := json.Unmarshal(data, &memory); err != nil {
			return nil, fmt.Errorf("a record is %w: %w", store.ErrDamaged, err)
		}
		ledger.Remember(memory.Records, memory.Names)
	}
	c.ledger = ledger
	return ledger, nil
}

// recall is the ledger as the desk's actor may have it.
func (c *Campaign) recall() (*engine.Ledger, error) {
	ledger, err := c.Ledger()
	if c.desk.Actor.Player {
		ledger = ledger.WithoutNames()
	}
	return ledger, err
}

// remember takes in a command's records and new names, and returns them as its entry keeps them.
func (c *Campaign) remember(result *engine.Result) (Memory, error) {
	if result.Looked || len(result.Records)+len(result.Names) == 0 {
		return Memory{}, nil
	}
	ledger, err := c.Ledger()
	if err != nil {
		return Memory{}, err
	}
	names := slices.DeleteFunc(result.Names, func(n engine.SeenName) bool { return ledger.Seen(n.Noun, n.Name) })
	ledger.Remember(result.Records, names)
	return Memory{result.Records, names}, nil
}

// find returns the caster of that name. Only the error needs the ledger.
func (c *Campaign) find(name engine.Name) (engine.Sheet, error) {
	if sheet, err := c.world.Find(name, nil); err == nil {
		return sheet, nil
	}
	ledger, err := c.Ledger()
	if err != nil {
		return nil, err
	}
	return c.world.Find(name, ledger)
}
