//go:build unix

package main

import (
	"fmt"
	"os"
)

func init() { suites["transfer"] = transfer }

// transfer measures how a backup, its restoring and the other exports grow with the campaign.
func transfer(b *bench) error {
	const short, long = 10_000, 100_000
	steps := []string{"export as json", "import", "export as markdown", "export as csv", "export as script"}
	samples := map[int][]sample{}
	for _, entries := range []int{short, long} {
		db := fmt.Sprintf("transfer-%d.db", entries)
		if _, err := b.campaignOf(db, entries); err != nil {
			return err
		}
		for _, line := range [][]string{
			b.on(db, "export", "--out", b.path(db+".json")),
			b.on("restored-"+db, "import", b.path(db+".json")),
			b.on(db, "export", "--out", b.path(db+".md")),
			b.on(db, "export", "--out", b.path(db+".csv")),
			b.on(db, "export", "--out", b.path(db+".out.toll")),
		} {
			s, err := once(line)
			if err != nil {
				return err
			}
			samples[entries] = append(samples[entries], s)
		}
	}
	for i, step := range steps {
		b.within(step+" at 100,000 entries, against 10,000", samples[long][i], samples[short][i], 15)
		b.under(step+" at 100,000 entries, memory", samples[long][i], 200)
	}
	backup, err := os.Stat(b.path(fmt.Sprintf("transfer-%d.db.json", long)))
	if err != nil {
		return err
	}
	b.note("the backup of 100,000 entries", "%d MiB", backup.Size()>>20)
	return nil
}
