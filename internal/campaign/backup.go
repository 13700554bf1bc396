package campaign

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"time"
	"unicode/utf8"

	"github.com/spelltoll/spelltoll/internal/engine"
	"github.com/spelltoll/spelltoll/internal/store"
)

// The first two members of every backup.
const (
	BackupFormat  = "spelltoll-backup"
	BackupVersion = 1
)

// backupHead is all of a backup but its entries.
type backupHead struct {
	Format   string          `json:"format"`
	Version  int             `json:"version"`
	Campaign *backupCampaign `json:"campaign"`
	Homebrew []backupSource  `json:"homebrew"`
}

type backupCampaign struct {
	Name       string          `json:"name"`
	Head       int64           `json:"head"`
	Last       int64           `json:"last"`
	LastCaster engine.CasterID `json:"last_caster"`
	Redo       []int64         `json:"redo"`
}

// backupSource holds Text or, for a file that is not UTF-8, Base64.
type backupSource struct {
	Hash   string `json:"hash"`
	File   string `json:"file"`
	Text   string `json:"text,omitempty"`
	Base64 []byte `json:"base64,omitempty"`
}

// backupEntry carries the stored JSON untouched, so a backup needs no rule set to write.
type backupEntry struct {
	Number   int64           `json:"number"`
	Kind     store.Kind      `json:"kind"`
	Standing store.Standing  `json:"standing"`
	Parent   int64           `json:"parent"`
	UndoTo   int64           `json:"undo_to"`
	Origin   int64           `json:"origin,omitempty"`
	Date     time.Time       `json:"date"`
	Rules    string          `json:"rules"`
	Body     json.RawMessage `json:"body"`
	Memory   json.RawMessage `json:"memory,omitempty"`
	State    json.RawMessage `json:"state"`
}

// WriteBackup streams the whole campaign as one JSON document, an entry a line.
func (c *Campaign) WriteBackup(w io.Writer) error {
	head, err := c.backupHead()
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(w, 64<<10)
	fmt.Fprintf(out, `%s,"entries":[`, head[:len(head)-1])
	separator := "\n"
	for row, err := range c.desk.tx.Rows(c.row.ID, store.Filter{}) {
		if err != nil {
			return err
		}
		line, err := json.Marshal(backupEntry{
			row.Number, row.Kind, row.Standing, row.Parent, row.UndoTo, row.Origin,
			row.At.UTC(), row.Rules, row.Body, row.Memory, row.State,
		})
		if err != nil {
			return damaged(row.Number, err)
		}
		if _, err := fmt.Fprintf(out, "%s%s", separator, line); err != nil {
			return err
		}
		separator = ",\n"
	}
	fmt.Fprint(out, "\n]}\n")
	return out.Flush()
}

func (c *Campaign) backupHead() ([]byte, error) {
	sources, err := c.desk.tx.Sources(c.row.ID)
	if err != nil {
		return nil, err
	}
	head := backupHead{
		Format: BackupFormat, Version: BackupVersion, Homebrew: []backupSource{},
		Campaign: &backupCampaign{c.Name().String(), c.row.Head, c.row.Last, c.row.LastCaster, append([]int64{}, c.row.Redo...)},
	}
	for _, source := range sources {
		saved := backupSource{Hash: source.Hash, File: source.File, Text: source.Text}
		if !utf8.ValidString(source.Text) {
			saved.Text, saved.Base64 = "", []byte(source.Text)
		}
		head.Homebrew = append(head.Homebrew, saved)
	}
	return json.Marshal(head)
}
