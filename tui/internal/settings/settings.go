// Package settings reads the user's config.toml.
package settings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/keymap"
	"github.com/ecs-sandbox/ecs-sandbox/sims"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script"
	"github.com/ecs-sandbox/ecs-sandbox/sims/study/progress"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/crash"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

const (
	version = 1
	maxSize = 256 << 10
)

// The values of the setting editor.
const (
	BuiltInEditor  = "built-in"
	ExternalEditor = "external"
)

// Settings are a user's choices, with defaults for the rest.
type Settings struct {
	Keys   keymap.Bindings
	Theme  string // one of theme.Names
	Editor string
	// MaxFixedSteps is 0 unless the file sets it, so that a sim keeps its own.
	MaxFixedSteps int
	HoldTime      time.Duration
	HistorySize   int64 // in bytes
	ScriptTimeout time.Duration
}

// Default returns the settings of a user who has no file.
func Default() Settings {
	return Settings{
		Keys:          keymap.DefaultBindings(),
		Theme:         theme.Auto,
		Editor:        BuiltInEditor,
		HoldTime:      keymap.DefaultHoldTime,
		HistorySize:   256 << 20,
		ScriptTimeout: 5 * time.Second,
	}
}

// Path returns where the file belongs, or "" if the user has no config folder.
func Path() string {
	folder, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "ecs-sandbox", "config.toml")
}

// ProgressPath returns where the course's progress belongs: beside the settings, or "".
func ProgressPath() string {
	if Path() == "" {
		return ""
	}
	return filepath.Join(filepath.Dir(Path()), progress.FileName)
}

// Load reads a settings file, which need not exist. With an error come the
// defaults: a broken file changes nothing.
func Load(path string) (Settings, error) {
	source, tooLong, err := userfile.ReadFile(path, maxSize)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Default(), nil
	case err != nil:
		return Default(), err
	case tooLong:
		return Default(), fmt.Errorf("%s: a settings file can be at most %d KiB", path, maxSize>>10)
	}
	settings, err := parse(source)
	if err != nil {
		return Default(), fmt.Errorf("%s:%w", path, err)
	}
	return settings, nil
}

// Launcher returns one that starts runs as the settings say, and keeps the crash watcher informed.
func (s Settings) Launcher(builtIn ...sims.Sim) launch.Launcher {
	return launch.Launcher{
		Sims: builtIn, Script: script.Options{Timeout: s.ScriptTimeout, OnUnstoppable: crash.Fatal},
		MaxFixedSteps: s.MaxFixedSteps, HistoryBytes: int(s.HistorySize), OnRunning: crash.SetSystem,
	}
}
