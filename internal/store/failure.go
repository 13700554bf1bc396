package store

import (
	"errors"

	"github.com/ncruces/go-sqlite3"
)

// IsFailure reports whether err comes from SQLite or the disk, and not from what a row holds.
func IsFailure(err error) bool {
	var code sqlite3.ErrorCode
	return errors.As(err, &code)
}
