package cli

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/history"
	"github.com/ecs-sandbox/ecs-sandbox/sims/launch"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/export"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/panel"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/picture"
	"github.com/ecs-sandbox/ecs-sandbox/tui/internal/theme"
)

// The largest picture, in cells. As a PNG it has 64 million pixels.
const maxPictureWidth, maxPictureHeight = 400, 200

var (
	exportUnits  = map[string]history.Unit{"frame": history.ByFrame, "system": history.BySystem, "row": history.ByRow, "line": history.ByLine}
	exportThemes = []string{theme.Dark, theme.Light, theme.Mono}
	exportPanels = []string{
		string(panel.WorldName), string(panel.SystemsName), string(panel.InspectorName), string(panel.EventsName), string(panel.FixedName),
		string(panel.PlotsName), string(panel.TablesName), string(panel.MemoryName), string(panel.StagesName),
		string(panel.SourceName), string(panel.ConsoleName),
	}
)

// exportFlags holds the flags of export, as they were typed.
type exportFlags struct {
	output, screen, panel, theme, selected, frames, by string
	before, after                                      []string
}

func (p *program) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export " + p.simArgument() + " -o FILE",
		Short: "Save a picture or an animation of a sim",
		Long: "Save a picture or an animation of the sandbox. The file's ending chooses the kind:\n" +
			".svg or .png for one moment, and .gif or asciinema's .cast for a stretch of frames.",
		Example: p.examples(
			"$ export SIM --frames 300 -o slide.svg --theme light",
			"$ export SIM --frames 300 -o tables.png --panel tables",
			"$ export SIM --frames 1-300 -o play.gif",
			"$ export SIM --frames 61-60 --by system -o back.cast"),
		Args:              arguments(0, 1),
		ValidArgsFunction: p.completeSim,
	}
	typed := addExportFlags(cmd)
	flags := p.addShapeFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options, err := typed.options()
		if err != nil {
			return err
		}
		if err := checkOutput(typed.output, options.Format.Kind); err != nil {
			return err
		}
		run, err := p.load(flags, args)
		if err != nil {
			return err
		}
		return p.export(cmd.Context(), run, options, typed.output)
	}
	return cmd
}

func addExportFlags(cmd *cobra.Command) *exportFlags {
	f, flags := &exportFlags{}, cmd.Flags()
	flags.StringVarP(&f.output, "output", "o", "", "write the picture to `FILE`: .svg, .png, .gif or .cast")
	flags.StringVar(&f.frames, "frames", "", "show the end of frame N, or animate the frames `A-B`")
	flags.StringVar(&f.by, "by", "frame", "animate in steps of a `UNIT`: frame, system, row or line")
	flags.StringArrayVarP(&f.before, "execute", "e", nil, "run a console `LINE` first")
	flags.StringArrayVar(&f.after, "then", nil, "run a console `LINE` after the frames, with a picture of its own")
	flags.StringVar(&f.selected, "select", "", "open an `ENTITY` in the Inspector, by its name or id")
	flags.StringVar(&f.screen, "screen", "100x30", "the screen's `SIZE` in columns and rows")
	flags.StringVar(&f.panel, "panel", "", "show only the panel with this `NAME`, such as world or tables")
	flags.StringVar(&f.theme, "theme", theme.Dark, "the `THEME`: dark, light or mono")
	for flag, choices := range map[string][]string{"by": slices.Sorted(maps.Keys(exportUnits)), "panel": exportPanels, "theme": exportThemes} {
		completeFlag(cmd, flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	}
	return f
}

func (f *exportFlags) options() (o export.Options, err error) {
	o.Select, o.Before, o.After = strings.TrimSpace(f.selected), f.before, f.after
	if f.output == "" {
		return o, wrongCall("where should the picture go? Add -o FILE, as in -o slide.svg")
	}
	if o.Format, err = picture.FormatOf(f.output); err != nil {
		return o, wrongCall("-o: %w", err)
	}
	if o.Width, o.Height, err = parseSize(f.screen); err != nil || min(o.Width, o.Height) < 1 || o.Width > maxPictureWidth || o.Height > maxPictureHeight {
		return o, wrongCall("--screen needs from 1x1 to %dx%d columns and rows, not %q", maxPictureWidth, maxPictureHeight, f.screen)
	}
	if o.Theme, err = choose("--theme", f.theme, exportThemes); err != nil {
		return o, err
	}
	if f.panel != "" {
		name, err := choose("--panel", f.panel, exportPanels)
		if err != nil {
			return o, err
		}
		o.Panel = panel.Name(name)
	}
	unit, err := choose("--by", f.by, slices.Sorted(maps.Keys(exportUnits)))
	if err != nil {
		return o, err
	}
	o.By = exportUnits[unit]
	if o.Frames, err = parseStretch(f.frames); err != nil {
		return o, err
	}
	return o, checkFormatFits(o)
}

func checkFormatFits(o export.Options) error {
	moves := o.By != history.ByFrame || o.Frames != nil && o.Frames.First != o.Frames.Last
	switch {
	case moves && !o.Format.Animated:
		return wrongCall("a %s file shows one moment. Give --frames one number and leave out --by, or write a .gif or a .cast", o.Format.Ending)
	case o.Format.Animated && o.Frames == nil && (moves || len(o.After) == 0):
		return wrongCall("which frames? A %s file is an animation, so add --frames A-B, as in --frames 1-300", o.Format.Ending)
	case o.Frames != nil && max(o.Frames.First-o.Frames.Last, o.Frames.Last-o.Frames.First) >= export.MaxPictures:
		return wrongCall("--frames: an animation has at most %d pictures. Take fewer frames", export.MaxPictures)
	}
	return nil
}

// parseStretch reads "N" or "A-B", and returns nil for nothing.
func parseStretch(typed string) (*export.Stretch, error) {
	if typed == "" {
		return nil, nil
	}
	from, to, isRange := strings.Cut(strings.ReplaceAll(typed, "–", "-"), "-")
	if !isRange {
		to = from
	}
	const maxFrame = 10_000_000
	first, firstErr := parseWhole("--frames", from, 0, maxFrame)
	last, lastErr := parseWhole("--frames", to, 0, maxFrame)
	if firstErr != nil || lastErr != nil {
		return nil, wrongCall("--frames needs a frame from 0 to %d, or two, as in 300 or 1-300, not %q", maxFrame, typed)
	}
	return &export.Stretch{First: first, Last: last}, nil
}

func (p *program) export(ctx context.Context, run *launch.Run, options export.Options, path string) error {
	return withTimeline(ctx, run, run.Options(), p.newReporter(p.stderr), func(timeline *debugger.Timeline) error {
		return p.supervise(ctx, timeline.Status, func(ctx context.Context) error {
			if err := timeline.Resume(ctx); err != nil {
				return err
			}
			data, err := export.File(ctx, timeline, run, options)
			if err != nil {
				return err
			}
			if err := writeOutput(path, options.Format.Kind, data); err != nil {
				return err
			}
			fmt.Fprintf(p.stderr, "%s: wrote %d KiB\n", path, (len(data)+1023)>>10)
			return nil
		})
	})
}
