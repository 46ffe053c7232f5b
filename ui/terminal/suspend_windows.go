package terminal

// WhyNoSuspend says why ctrl+z cannot stop the program.
func (Console) WhyNoSuspend() string { return "Windows cannot suspend a program; u undoes" }
