package web

import (
	"fmt"
	"net/http"
	"time"
)

// heartbeat lets a phone tell a quiet table from a dead connection. It also bounds each write.
const heartbeat = 10 * time.Second

// stream sends an event at once, and another whenever the visitor's view changes.
func stream(v *visit) error {
	updates, err := v.table.Watch(v.ctx, v.caller, v.campaign)
	if err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", "text/event-stream")
	out := http.NewResponseController(v.w)
	send := func(event string) bool {
		_ = out.SetWriteDeadline(time.Now().Add(heartbeat)) // a writer with no deadlines cannot stall either
		_, err := fmt.Fprintf(v.w, "event: %s\ndata: {}\n\n", event)
		return err == nil && out.Flush() == nil
	}
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	for open := true; open; {
		select {
		case _, open = <-updates:
			open = open && send("change")
		case <-beat.C:
			open = send("beat")
		}
	}
	return nil
}
