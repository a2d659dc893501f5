package cli

import (
	"bytes"
	"path/filepath"
	"runtime/pprof"
	"time"

	"github.com/spf13/cobra"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/debugger"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/memory"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/debug/profile"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

func (p *program) profileCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "profile " + p.simArgument(),
		Short: "Find the systems that take the time",
		Long: "Run a sim without a terminal, and list its systems, the slowest first.\n\n" +
			"Times are measured on this computer, and include a system's commands and the\n" +
			"observers that they set off. Stages and cache lines come from a model.\n" +
			"Only code that runs is measured, so give a game some input.",
		Example: p.examples(
			"$ profile SIM",
			"$ profile SIM --frames 120 --keys KeyD@1-60 --json",
			"$ profile SIM --cpuprofile cpu.pprof"),
		Args:              arguments(0, 1),
		ValidArgsFunction: p.completeSim,
	}
	frames := addTrialFrames(cmd, 1)
	asJSON := cmd.Flags().Bool("json", false, "print the profile as one JSON object")
	cpuFile := cmd.Flags().String("cpuprofile", "", "also write a profile of the Go functions to `FILE`, for go tool pprof")
	spec := p.addShapeFlags(cmd)
	addRecordFlag(cmd, spec)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("cpuprofile") {
			if err := checkCPUFile(*cpuFile, spec.Record); err != nil {
				return err
			}
		}
		run, err := p.load(cmd, *spec, args)
		if err != nil {
			return err
		}
		return p.withTrial(cmd.Context(), run, *frames, func(timeline *debugger.Timeline, runFrames func() error) error {
			profiler := profile.Start(timeline.History)
			if err := withCPUProfile(*cpuFile, runFrames); err != nil {
				return err
			}
			if report := profiler.Report(timeline.World()); *asJSON {
				p.stdout.printJSON(profileJSON(run.Sim.Name, report), "  ")
			} else {
				p.printProfile(report)
			}
			return nil
		})
	}
	return cmd
}

// checkCPUFile finds mistakes before the run, which may be long.
func checkCPUFile(path, recording string) error {
	switch {
	case path == "" || path == "-":
		return wrongCall("--cpuprofile needs the name of a file")
	case filepath.Clean(path) == filepath.Clean(recording):
		return wrongCall("--cpuprofile and --record both name %s. Give each its own file", path)
	}
	return userfile.Check(path, userfile.CPUProfile)
}

// withCPUProfile writes the file only once the work has ended well. An empty path asks for none.
func withCPUProfile(path string, work func() error) error {
	if path == "" {
		return work()
	}
	var samples bytes.Buffer
	if err := pprof.StartCPUProfile(&samples); err != nil {
		return err
	}
	err := work()
	pprof.StopCPUProfile()
	if err != nil {
		return err
	}
	return userfile.Write(path, userfile.CPUProfile, samples.Bytes())
}

type profileObject struct {
	Sim     string         `json:"sim"`
	Frames  int            `json:"frames"`
	Systems []systemObject `json:"systems"`
}

type systemObject struct {
	Name         string  `json:"name"`
	Schedule     string  `json:"schedule"`
	Runs         int     `json:"runs"`
	MedianMicros float64 `json:"medianMicros"`
	MaxMicros    float64 `json:"maxMicros"`
	Share        float64 `json:"share"`
	Rows         float64 `json:"rows"`
	Moves        float64 `json:"moves"`
	Stage        int     `json:"stage"`
	CacheLines   struct {
		Tables  int `json:"tables"`
		Objects int `json:"objects"`
		Sparse  int `json:"sparse"`
	} `json:"cacheLines"`
}

func profileJSON(sim string, report profile.Report) profileObject {
	micros := func(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
	object := profileObject{sim, report.Frames, []systemObject{}}
	for _, s := range report.Systems {
		system := systemObject{
			Name: s.Label, Schedule: s.Heading(), Runs: s.Runs, MedianMicros: micros(s.Median), MaxMicros: micros(s.Max),
			Share: s.Share, Rows: s.Rows, Moves: s.Moves(), Stage: s.Stage,
		}
		lines := &system.CacheLines
		lines.Tables, lines.Objects, lines.Sparse = s.CacheLines[memory.Tables], s.CacheLines[memory.Objects], s.CacheLines[memory.Sparse]
		object.Systems = append(object.Systems, system)
	}
	return object
}
