package faserip

import "github.com/spelltoll/spelltoll/internal/engine"

// lore is what the campaign holds beyond its casters.
type lore struct {
	Entities []entity `json:"entities,omitempty"`
	Areas    []area   `json:"areas,omitempty"`
}

var setting = engine.Shared[lore]{New: func() *lore { return &lore{} }}
