package samples

// Machines lists the sample state machines, the one to start with first. Model is the machine's path.
func Machines() []Sample {
	return []Sample{
		{Name: "counter", Title: "A click counter with one forgotten transition", Model: "machines/counter.mmd"},
		{Name: "tcp", Title: "The states of a TCP connection", Model: "machines/tcp.mmd"},
		{Name: "player", Title: "A music player with a composite state and a choice", Model: "machines/player.puml"},
	}
}
