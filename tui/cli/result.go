package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/scene"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui"
)

const maxScreenSize = 1000

// result holds the flags that say what `run` writes.
type result struct {
	json, ascii   bool
	dump, screen  string
	width, height int
}

func addResultFlags(cmd *cobra.Command) *result {
	r := &result{}
	cmd.Flags().BoolVar(&r.json, "json", false, "print one JSON object for each frame")
	cmd.Flags().StringVar(&r.dump, "dump", "", "write the final world as a scene to `FILE`; - is standard output")
	cmd.Flags().StringVar(&r.screen, "screen", "", "print the final screen as text, at a `SIZE` such as 100x30")
	cmd.Flags().BoolVar(&r.ascii, "ascii", false, "draw --screen without Unicode")
	return r
}

// check finds mistakes before the run, which may be long.
func (r *result) check(cmd *cobra.Command, recording string) (err error) {
	var rivals []string
	if r.json {
		rivals = append(rivals, "--json")
	}
	if r.dump == "-" {
		rivals = append(rivals, "--dump -")
	}
	if cmd.Flags().Changed("screen") {
		rivals = append(rivals, "--screen")
		if r.width, r.height, err = parseSize(r.screen); err != nil {
			return err
		}
	}
	switch {
	case len(rivals) > 1:
		return wrongCall("%s and %s both need standard output. Choose one", rivals[0], rivals[1])
	case r.dump == "" && cmd.Flags().Changed("dump"):
		return wrongCall("--dump needs the name of a file, or - for standard output")
	case r.dump != "" && r.dump != "-":
		if recording != "" && filepath.Clean(r.dump) == filepath.Clean(recording) {
			return wrongCall("--dump and --record both name %s. Give each a file of its own", r.dump)
		}
		return checkOutput(r.dump, userfile.Scene)
	}
	return nil
}

func (r *result) takesOutput() bool { return r.json || r.dump == "-" || r.screen != "" }

func parseSize(size string) (width, height int, err error) {
	columns, rows, _ := strings.Cut(strings.NewReplacer("X", "x", "×", "x", " ", "").Replace(size), "x")
	width, widthErr := strconv.Atoi(columns)
	height, heightErr := strconv.Atoi(rows)
	if widthErr != nil || heightErr != nil || min(width, height) < 0 || max(width, height) > maxScreenSize {
		return 0, 0, wrongCall("--screen needs columns and rows, up to %d each, as in 100x30, not %q", maxScreenSize, size)
	}
	return width, height, nil
}

func (p *program) writeResult(ctx context.Context, r *result, run *launch.Run, timeline *debugger.Timeline) error {
	if r.screen != "" {
		fmt.Fprint(p.stdout, tui.Screen(ctx, timeline, run.Sim, r.width, r.height, r.ascii))
	}
	if r.dump == "" {
		return nil
	}
	data := scene.Save(timeline.World(), run.Sim.Name)
	for _, loss := range timeline.World().Losses() {
		fmt.Fprintln(p.stderr, "warning:", english.Safe(loss))
	}
	if r.dump == "-" {
		_, err := p.stdout.Write(data)
		return err
	}
	return writeOutput(r.dump, userfile.Scene, data)
}

// checkOutput reports why the file that a flag names could not be written.
func checkOutput(path string, kind userfile.Kind) error {
	if isStream(path) {
		return nil
	}
	return userfile.Check(path, kind)
}

// writeOutput writes the file that a flag names, which may also be a device or a pipe.
func writeOutput(path string, kind userfile.Kind, data []byte) error {
	if !isStream(path) {
		return userfile.Write(path, kind, data)
	}
	if err := os.WriteFile(path, data, 0); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func isStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !userfile.IsFile(info.Mode()) && !info.IsDir()
}
