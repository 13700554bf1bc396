package campaign

import (
	"errors"
	"slices"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// Leave is how far a viewer may use a command or a flag.
type Leave uint8

// The kinds of leave, from least to most.
const (
	Barred Leave = iota
	OnRequest
	Allowed
)

// MayGive says whether the viewer may give a command, for a caster of their own.
func (v Viewer) MayGive(command *engine.Command) Leave {
	if command.Access == engine.Unstated && !v.GameMaster {
		return Barred
	}
	return v.leave(command.Access)
}

// MayUse says whether the viewer may use a parameter, in a command that is theirs to give.
func (v Viewer) MayUse(p *engine.Param) Leave { return v.leave(p.Access) }

func (v Viewer) leave(access engine.Access) Leave {
	switch {
	case v.GameMaster:
		return Allowed
	case access == engine.GameMaster:
		return Barred
	case access == engine.OnRequest:
		return OnRequest
	}
	return Allowed
}

func notTheirs(what string) error {
	return engine.Fail(engine.Forbidden, "%s is for the Game Master. Ask them.", what)
}

// mayCall parses one of the rule set's commands, and weighs it and its flags, whoever it is for.
func (l Lens) mayCall(request Request) (*engine.Call, Leave, error) {
	leave := Allowed
	if command := l.c.world.Rules.Command(request.Words[0]); command != nil {
		if leave = l.v.MayGive(command); leave == Barred {
			return nil, Barred, notTheirs(command.Name)
		}
	}
	call, err := l.c.Parse(request)
	if err != nil {
		return nil, Barred, err
	}
	if call.Seed != nil && !l.v.GameMaster {
		return nil, Barred, notTheirs(engine.SeedFlag.String())
	}
	for _, given := range call.Args {
		if leave = min(leave, l.v.MayUse(given.Param)); leave == Barred {
			return nil, Barred, notTheirs(given.Param.String())
		}
	}
	return call, leave, nil
}

// actorParam returns the parameter that names whom a command is for, or nil.
func actorParam(command *engine.Command) *engine.Param {
	if i := slices.IndexFunc(command.Params, func(p *engine.Param) bool { return p.Kind == engine.KindCaster }); i >= 0 {
		return command.Params[i]
	}
	return nil
}

// actor returns the caster for whom a player gives a call: the first that it
// names. Where that is one of a list, only a request may take in others' casters.
func (l Lens) actor(call *engine.Call, leave Leave) (actor engine.CasterID, _ error) {
	if len(l.v.Casters) > 0 {
		actor = l.v.Casters[0]
	}
	for i, value := range call.Args.Of(actorParam(call.Command)) {
		caster, err := l.Find(value.Name)
		switch {
		case err != nil:
			return 0, err
		case !l.v.owns(caster.ID) && (i == 0 || leave == Allowed):
			return 0, engine.Fail(engine.Forbidden, "%s is not your caster. You can act only for those that you have claimed.", caster)
		case i == 0:
			actor = caster.ID
		}
	}
	if actor == 0 {
		return 0, engine.Fail(engine.Forbidden, "You have no caster yet. Claim one first.")
	}
	return actor, nil
}

// Petition is the error for a command that a player may ask for, but not give.
// It holds what the Game Master would be asked to grant.
type Petition struct {
	Caster  engine.CasterID
	Command string
	// Entry is the stored entry to take back, or 0 if Command is to be given. It is not for players' eyes.
	Entry int64
}

func (p *Petition) Error() string { return p.Unwrap().Error() }

// Unwrap returns the refusal.
func (p *Petition) Unwrap() error {
	return engine.Fail(engine.Forbidden, "That needs the Game Master's leave. Send it as a request.")
}

// playersOwn lists those of every campaign's commands that a player may give. They only look.
var playersOwn = []string{"status", "why", "log", "rules"}

// Writes reports whether the command might change the database.
func Writes(words []string) bool {
	own, _ := findCommand(words)
	return own == nil || !own.readOnly
}

// Exec runs one line of the command language for the viewer, and reads no file.
// A log comes back as a *[Page]. What a player may only ask for fails with a *[Petition].
func (l Lens) Exec(request Request) (Reply, error) {
	if len(request.Words) == 0 {
		return nil, engine.Invalid("The command is empty. Try status.")
	}
	request.ReadFile = nil
	own, words := findCommand(request.Words)
	switch {
	case own == nil && !l.v.GameMaster:
		return l.do(request)
	case own == nil, l.v.GameMaster && !slices.Contains(playersOwn, own.Name), own.Name == "rules":
		return l.c.desk.Exec(request)
	case own.Name != "undo" && !slices.Contains(playersOwn, own.Name):
		return nil, notTheirs(own.Name)
	}
	args, err := own.Parse(words)
	if err != nil {
		return nil, err
	}
	switch own.Name {
	case "status":
		return l.Status(someCaster.Get(args))
	case "why":
		return l.Why(oneCaster.Get(args))
	case "log":
		return l.log(args)
	}
	return nil, l.petitionToUndo(args)
}

// do gives a player's command.
func (l Lens) do(request Request) (*Entry, error) {
	call, leave, err := l.mayCall(request)
	if err != nil {
		return nil, err
	}
	actor, err := l.actor(call, leave)
	if err != nil {
		return nil, err
	}
	// A player who saw what the program rolled, and could still cancel, would try until
	// it rolled well. So once it rolls, it makes the rest of the rolls, and that stands.
	if i := slices.Index(call.Dice, engine.ProgramRolls); i >= 0 {
		if i != len(call.Dice)-1 {
			return nil, engine.Invalid("Once the program rolls for you, it makes the command's later rolls too. Leave out what follows %q.", engine.ProgramRolls)
		}
		request.Ask = false
	}
	defer l.act()()
	if leave == OnRequest {
		return nil, l.petition(call, actor)
	}
	e, err := l.c.Do(request)
	if err != nil {
		return nil, err
	}
	return l.Show(e)
}

// act puts the player at the desk, and returns what takes them away again.
func (l Lens) act() (restore func()) {
	desk, was := l.c.desk, l.c.desk.Actor
	desk.Actor = Actor{Name: l.v.Name, Player: true}
	return func() { desk.Actor = was }
}

// petition tries the call as far as its first roll, so that nobody is asked for what the rules refuse.
func (l Lens) petition(call *engine.Call, actor engine.CasterID) error {
	trial := &engine.Call{Command: call.Command, Args: call.Args}
	_, err := engine.Play(l.world(), trial, engine.Table{Ask: true, Ledger: l.ledger(), Player: true})
	if _, rolls := errors.AsType[*engine.NeedRoll](err); err != nil && !rolls {
		return err
	}
	return &Petition{Caster: actor, Command: call.String()}
}
