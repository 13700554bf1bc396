package engine

import (
	"encoding/json"
	"fmt"
	"slices"
)

// CasterID names a caster for good, through renames. It is never reused.
type CasterID int64

// Caster is who a sheet belongs to. A rule set's sheet type embeds it.
type Caster struct {
	ID   CasterID `json:"-"`
	Name Name     `json:"-"`
	// Hidden casters leave no trace for players. Of an NPC they see only the name.
	Hidden bool `json:"-"`
	NPC    bool `json:"-"`
}

// Identity returns the caster itself.
func (c *Caster) Identity() *Caster { return c }

func (c *Caster) String() string { return c.Name.text }

// Secret reports whether the caster's sheet and doings are kept from players.
func (c *Caster) Secret() bool { return c.Hidden || c.NPC }

// Sheet is all that a rule set knows of one caster: a pointer to a struct that
// embeds [Caster]. The engine copies, compares and saves it, so it may hold only
// exported fields: numbers, booleans, strings, structs, arrays, slices, pointers,
// and immutable values that marshal as text, such as [Name].
//
// Keep time left rather than timestamps, and clear what no longer matters, so
// that equal situations are equal states.
type Sheet interface {
	fmt.Stringer
	Identity() *Caster
}

// NameOf returns a sheet's name.
func NameOf(s Sheet) Name { return s.Identity().Name }

// World is the whole state of a campaign at one moment. A command makes a new
// one, which shares whatever did not change; nothing changes an old one.
type World struct {
	Rules   *RuleSet
	Clock   Clock
	Options Args
	Casters []Sheet
	// Shared points to what the rule set keeps beyond its casters, if anything.
	Shared any
	// Tallies are counters that no rule reads. They are no part of a state's key.
	Tallies map[TallyKey]int64
}

// TallyKey names one caster's counter.
type TallyKey struct {
	Caster CasterID
	Name   string
}

// NewWorld returns an empty campaign, with each OPTION=VALUE of settings applied.
func (r *RuleSet) NewWorld(settings ...string) (*World, error) {
	w := &World{Rules: r}
	for _, option := range r.Options {
		w.Options = append(w.Options, Given{option, []Value{option.fallback}})
	}
	if r.Shared != nil {
		w.Shared = r.Shared.initial()
	}
	if len(settings) == 0 {
		return w, nil
	}
	call, err := r.Parse(append([]string{"set", "--"}, settings...))
	if err != nil {
		return nil, err
	}
	result, err := Play(w, call, Table{})
	if err != nil {
		return nil, err
	}
	return result.World, nil
}

func (w *World) index(id CasterID) int {
	for i, sheet := range w.Casters {
		if sheet.Identity().ID == id {
			return i
		}
	}
	return -1
}

// Caster returns the caster with that id, or nil.
func (w *World) Caster(id CasterID) Sheet {
	if i := w.index(id); i >= 0 {
		return w.Casters[i]
	}
	return nil
}

// Find returns the caster of that name. One that has been removed is a
// refusal, and one that the ledger has never seen is an input error.
func (w *World) Find(name Name, ledger *Ledger) (Sheet, error) {
	if i := Index(w.Casters, name, NameOf); i >= 0 {
		return w.Casters[i], nil
	}
	if ledger.Seen(CasterNoun, name) {
		return nil, Refuse("No caster is called %s now: they were removed or renamed.%s", name, Suggestion(name.text, Names(w.Casters, NameOf)))
	}
	if whole := w.unquoted(name); whole != "" {
		return nil, Unknown(CasterNoun, name.text, nil).Hint("If you mean %s, put it in double quotes.", Quote(whole))
	}
	failure := Unknown(CasterNoun, name.text, Names(w.Casters, NameOf))
	if len(w.Casters) == 0 {
		return nil, failure.Hint("Add one with: add %s", Quote(name.text))
	}
	return nil, failure
}

// WithoutHidden returns the world as it would be with no hidden casters in it.
func (w *World) WithoutHidden() *World {
	visible := *w
	visible.Casters = slices.DeleteFunc(slices.Clone(w.Casters), func(s Sheet) bool { return s.Identity().Hidden })
	return &visible
}

// SavedWorld is a world as it is stored. Every option is written out, so that
// a change of default cannot alter a campaign.
type SavedWorld struct {
	Clock   Clock             `json:"clock"`
	Options map[string]string `json:"options"`
	Shared  json.RawMessage   `json:"shared,omitempty"`
	Casters []SavedCaster     `json:"casters"`
}

// SavedCaster is a caster as it is stored.
type SavedCaster struct {
	ID      CasterID         `json:"id"`
	Name    Name             `json:"name"`
	Hidden  bool             `json:"hidden,omitempty"`
	NPC     bool             `json:"npc,omitempty"`
	Tallies map[string]int64 `json:"tallies,omitempty"`
	Sheet   json.RawMessage  `json:"sheet"`
}

// Settings returns each option's value, as one would type it.
func (w *World) Settings() map[string]string {
	settings := make(map[string]string, len(w.Options))
	for _, option := range w.Options {
		settings[option.Param.Name] = option.Values[0].Word
	}
	return settings
}

// Save returns the world as JSON, in the shape of [SavedWorld].
func (w *World) Save() (_ []byte, err error) {
	saved := SavedWorld{Clock: w.Clock, Options: w.Settings(), Casters: make([]SavedCaster, len(w.Casters))}
	if w.Shared != nil {
		if saved.Shared, err = json.Marshal(w.Shared); err != nil {
			return nil, err
		}
	}
	for i, sheet := range w.Casters {
		c := sheet.Identity()
		saved.Casters[i] = SavedCaster{ID: c.ID, Name: c.Name, Hidden: c.Hidden, NPC: c.NPC, Tallies: map[string]int64{}}
		if saved.Casters[i].Sheet, err = json.Marshal(sheet); err != nil {
			return nil, err
		}
		for _, m := range w.Rules.Measures {
			if n := w.Tallies[TallyKey{c.ID, m.Name}]; n != 0 {
				saved.Casters[i].Tallies[m.Name] = n
			}
		}
	}
	return json.Marshal(saved)
}

// Load reads a world that Save wrote. An option that it lacks has its default.
func (r *RuleSet) Load(data []byte) (*World, error) {
	var saved SavedWorld
	if err := json.Unmarshal(data, &saved); err != nil {
		return nil, err
	}
	w, err := r.NewWorld()
	if err != nil {
		return nil, err
	}
	w.Clock, w.Tallies = saved.Clock, map[TallyKey]int64{}
	for _, option := range w.Options {
		if word, ok := saved.Options[option.Param.Name]; ok {
			if option.Values[0], err = option.Param.parse(word); err != nil {
				return nil, fmt.Errorf("option %s: %w", option.Param.Name, err)
			}
		}
	}
	if r.Shared != nil && saved.Shared != nil {
		w.Shared = r.Shared.zero()
		if err := json.Unmarshal(saved.Shared, w.Shared); err != nil {
			return nil, err
		}
	}
	for _, c := range saved.Casters {
		sheet := r.hooks.Blank()
		if err := json.Unmarshal(c.Sheet, sheet); err != nil {
			return nil, fmt.Errorf("the sheet of %s: %w", c.Name, err)
		}
		*sheet.Identity() = Caster{ID: c.ID, Name: c.Name, Hidden: c.Hidden, NPC: c.NPC}
		w.Casters = append(w.Casters, sheet)
		for name, n := range c.Tallies {
			w.Tallies[TallyKey{c.ID, name}] = n
		}
	}
	return w, nil
}
