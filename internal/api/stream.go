package api

import (
	"context"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/spelltoll/spelltoll/internal/campaign"
	"github.com/spelltoll/spelltoll/internal/table"
)

// heartbeat is how often a quiet stream sends a comment, so that both ends notice a dead link.
const heartbeat = 20 * time.Second

// Change is the data of one event.
type Change struct {
	Entries   []campaign.Report     `json:"entries" doc:"Those that are new since the last event, oldest first."`
	Rewritten bool                  `json:"rewritten" doc:"The entries do not tell all, so read the journal again. The first event has it too."`
	Last      int64                 `json:"last" doc:"The number of the journal's newest entry."`
	Status    campaign.StatusReport `json:"status"`
	Claims    []Claim               `json:"claims"`
	Requests  []table.Request       `json:"requests"`
}

func (a *api) streamRoute() {
	register(a, "watch", "GET /campaigns/{name}/events", huma.Operation{
		Summary: "Stream the campaign as it changes",
		Responses: map[string]*huma.Response{
			"200": response(`Server-sent events named "change", with this as data: one at once, and one whenever the caller's view changes.`,
				"text/event-stream", schemaOf[Change](a)),
		},
	}, func(ctx context.Context, c table.Caller, in *InCampaign) (*huma.StreamResponse, error) {
		updates, err := a.table.Watch(ctx, c, in.Name)
		return &huma.StreamResponse{Body: func(ctx huma.Context) {
			_, w := humago.Unwrap(ctx)
			stream(w, updates)
		}}, err
	})
}

// stream ends when the watch does, or when the client is gone.
func stream(w http.ResponseWriter, updates <-chan *table.Update) {
	w.Header().Set("Content-Type", "text/event-stream")
	beat, flusher := time.NewTicker(heartbeat), http.NewResponseController(w)
	defer beat.Stop()
	for {
		var err error
		event := []byte(":\n\n")
		select {
		case <-beat.C:
		case update, watching := <-updates:
			if !watching {
				return
			}
			event, err = update.Once("api", func() ([]byte, error) { return eventOf(update) })
		}
		if err == nil {
			_, err = w.Write(event)
		}
		if err != nil || flusher.Flush() != nil {
			return
		}
	}
}

func eventOf(u *table.Update) ([]byte, error) {
	data, err := json.Marshal(Change{campaign.Reports(u.Entries), u.Rewritten, u.View.Recent.Last(), u.View.Status.Report(), claimsOf(u.View), u.View.Requests})
	return slices.Concat([]byte("event: change\ndata: "), data, []byte("\n\n")), err
}
