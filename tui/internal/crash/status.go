package crash

// A status is what the watcher knows of the watched process: a byte for each flag, then
// the length of the running system's label, then the label. It lies in shared memory,
// because a message for each system would cost more than most systems do.
type status []byte

type flag int

const (
	screenFlag    flag = iota // the sandbox has the terminal
	resumableFlag             // the run is being kept
	exitedFlag                // the process has ended by itself
	flagCount
)

const (
	lengthOffset = int(flagCount)
	labelOffset  = lengthOffset + 1
	statusSize   = labelOffset + 255
)

func (s status) has(f flag) bool { return s[f] != 0 }

func (s status) set(f flag, on bool) {
	s[f] = 0
	if on {
		s[f] = 1
	}
}

func (s status) system() string { return string(s[labelOffset:][:s[lengthOffset]]) }

func (s status) setSystem(label string) { s[lengthOffset] = byte(copy(s[labelOffset:], label)) }
