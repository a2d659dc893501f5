package cli

import (
	"cmp"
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

func (p *program) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export " + p.simArgument() + " -o FILE",
		Short: "Save a picture or an animation of a sim",
		Long: "Save a picture or an animation of the sandbox. The file's ending chooses the kind:\n" +
			".svg or .png for one moment, and .gif or asciinema's .cast for a range of frames.",
		Example: p.examples(
			"$ export SIM --frames 300 -o slide.svg --theme light",
			"$ export SIM --frames 300 -o tables.png --panel tables",
			"$ export SIM --frames 1-300 -o play.gif",
			"$ export SIM --frames 61-60 --by system -o back.cast"),
		Args:              arguments(0, 1),
		ValidArgsFunction: p.completeSim,
	}
	var options export.Options
	flags := cmd.Flags()
	output := flags.StringP("output", "o", "", "write the picture to `FILE`: .svg, .png, .gif or .cast")
	addFlag(cmd, "frames", "show the end of frame N, or animate the frames `A-B`", func(typed string) (err error) {
		options.Frames, err = parseStretch(typed)
		return err
	})
	unit := addChoiceFlag(cmd, "by", "frame", slices.Sorted(maps.Keys(exportUnits)), "animate in steps of a `UNIT`: frame, system, row or line")
	flags.StringArrayVarP(&options.Before, "execute", "e", nil, "run a console `LINE` first")
	flags.StringArrayVar(&options.After, "then", nil, "run a console `LINE` after the frames, with a picture of its own")
	selected := flags.String("select", "", "open an `ENTITY` in the Inspector, by its name or id")
	screen := flags.String("screen", "100x30", "the screen's `SIZE` in columns and rows")
	only := addChoiceFlag(cmd, "panel", "", exportPanels, "show only the panel with this `NAME`, such as world or tables")
	colors := addChoiceFlag(cmd, "theme", theme.Dark, exportThemes, "the `THEME`: dark, light or mono")
	spec := p.addShapeFlags(cmd)
	addRecordFlag(cmd, spec)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options.By, options.Select, options.Panel, options.Theme = exportUnits[*unit], strings.TrimSpace(*selected), panel.Name(*only), *colors
		if err := chooseFormatAndSize(&options, *output, *screen); err != nil {
			return err
		}
		if err := cmp.Or(checkFormatFits(options), checkOutput(*output, options.Format.Kind)); err != nil {
			return err
		}
		run, err := p.load(cmd, *spec, args)
		if err != nil {
			return err
		}
		return p.export(cmd.Context(), run, options, *output)
	}
	return cmd
}

func chooseFormatAndSize(o *export.Options, output, screen string) (err error) {
	if output == "" {
		return wrongCall("where should the picture go? Add -o FILE, as in -o slide.svg")
	}
	if o.Format, err = picture.FormatOf(output); err != nil {
		return blame("-o", err)
	}
	o.Width, o.Height, err = parseSize(screen)
	if err != nil || min(o.Width, o.Height) < 1 || o.Width > maxPictureWidth || o.Height > maxPictureHeight {
		return wrongCall("--screen needs from 1x1 to %dx%d columns and rows, not %q", maxPictureWidth, maxPictureHeight, screen)
	}
	return nil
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
