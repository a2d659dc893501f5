package kept

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

const (
	labelVersion  = 1
	maxLabelBytes = 4 << 20
)

// A Label describes a run, so that a list need not read its recording.
type Label struct {
	Version int       `json:"version"`
	Saved   time.Time `json:"saved"`
	// Name is the sim's title, and Source is its built-in name or its absolute path.
	Name   string `json:"name"`
	Source string `json:"source"`
	// Build tells which build of a user's program has run a Go sim. It is empty for any other run.
	Build string `json:"build,omitempty"`
	// Frame is the one that was on the screen.
	Frame int `json:"frame"`
	// Durations and Keys shape the frames that are yet to come, as --dt and --keys do.
	Durations []time.Duration `json:"durations,omitempty"`
	Keys      string          `json:"keys,omitempty"`
	// Set holds the parameters that were given, as --set takes them. It is nil in the label of a release that did not note them.
	Set []string `json:"set,omitzero"`
	debugger.Watchlist
}

// Save writes the label of a recording. That happens after every frame, which is
// too often to replace a file, so one write goes over the old text. A process cannot
// be killed in the middle of it, and a reader ignores what is left of a longer text.
func (l Label) Save(recording string, now time.Time) error {
	l.Version, l.Saved = labelVersion, now
	text, err := json.Marshal(l)
	if err != nil {
		return err
	}
	file, err := os.OpenFile(labelPath(recording), os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(file, "%s%32s\n", text, "")
	return cmp.Or(err, file.Close())
}

// readLabel returns the zero value for a file that is missing or damaged.
func readLabel(path string) Label {
	text, _, err := userfile.ReadFile(path, maxLabelBytes)
	var l Label
	if err != nil || json.NewDecoder(bytes.NewReader(text)).Decode(&l) != nil {
		return Label{}
	}
	return l
}

// Summary returns words such as "frame 300, 5 minutes ago".
func (r Run) Summary(now time.Time) string {
	if r.Open {
		return fmt.Sprintf("frame %d, open now", r.Frame)
	}
	return fmt.Sprintf("frame %d, %s", r.Frame, ago(now.Sub(r.Left)))
}

func ago(elapsed time.Duration) string {
	switch {
	case elapsed < 2*time.Minute:
		return "just now"
	case elapsed < 2*time.Hour:
		return fmt.Sprintf("%d minutes ago", elapsed/time.Minute)
	case elapsed < 48*time.Hour:
		return fmt.Sprintf("%d hours ago", elapsed/time.Hour)
	}
	return fmt.Sprintf("%d days ago", elapsed/(24*time.Hour))
}
