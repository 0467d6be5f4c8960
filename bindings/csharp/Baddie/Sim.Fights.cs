using System.Collections.Generic;

namespace Baddie
{
    // Teams, stuns, invulnerability, knock-back and revival.
    public sealed unsafe partial class Sim
    {
        /// <summary>Declares a team besides <c>players</c> and <c>enemies</c>.</summary>
        public void AddTeam(string name)
        {
            using var sim = Borrow();
            using var nameText = new Utf8(name);
            sim.Check(C.baddie_add_team(sim, nameText));
        }

        /// <summary>Moves an actor to another team.</summary>
        public void SetTeam(uint actor, string team)
        {
            using var sim = Borrow();
            using var teamText = new Utf8(team);
            sim.Check(C.baddie_set_team(sim, actor, teamText));
        }

        /// <summary>Stuns a living actor. 0 ends a stun.</summary>
        public void Stun(uint actor, float seconds)
        {
            using var sim = Borrow();
            sim.Check(C.baddie_stun(sim, actor, seconds));
        }

        /// <summary>Keeps blows and catches from a living actor. 0 ends that.</summary>
        public void MakeInvulnerable(uint actor, float seconds)
        {
            using var sim = Borrow();
            sim.Check(C.baddie_make_invulnerable(sim, actor, seconds));
        }

        /// <summary>Throws an actor from where it is. For a body that the game moves, see <see cref="GetPushes"/>.</summary>
        public void KnockBack(uint actor, float vx, float vy)
        {
            using var sim = Borrow();
            sim.Check(C.baddie_knock_back(sim, actor, vx, vy));
        }

        /// <summary>Stands a player in a cell, whole by default, and clears the outcome.</summary>
        public void Revive(uint actor, int column, int row, ushort? health = null)
        {
            using var sim = Borrow();
            sim.Check(C.baddie_revive(sim, actor, column, row, health ?? GetFighter(actor).MaxHealth));
        }

        /// <summary>Lets the game go on after a catch.</summary>
        public void ClearOutcome()
        {
            using var sim = Borrow();
            sim.Check(C.baddie_clear_outcome(sim));
        }

        /// <summary>How an actor stands in a fight.</summary>
        public Fighter GetFighter(uint actor)
        {
            using var sim = Borrow();
            RawFighter raw;
            sim.Check(C.baddie_get_fighter(sim, actor, &raw));
            return raw.Read(handle.Strings);
        }

        /// <summary>The velocity of each knock-back of the last tick.</summary>
        public List<Push> GetPushes(List<Push>? into = null) =>
            Fill<RawPush, Push>(into, (sim, _, items, room, count) => C.baddie_get_pushes(sim, items, room, count));

        /// <summary>The velocity of each stomp of the last tick, for the one who bounces.</summary>
        public List<Push> GetBounces(List<Push>? into = null) =>
            Fill<RawPush, Push>(into, (sim, _, items, room, count) => C.baddie_get_bounces(sim, items, room, count));

        /// <summary>The missiles in flight, oldest first.</summary>
        public List<Missile> GetMissiles(List<Missile>? into = null) =>
            Fill<RawMissile, Missile>(into, (sim, _, items, room, count) => C.baddie_get_missiles(sim, items, room, count));

        /// <summary>The missiles that were fired on the last tick, as they set off.</summary>
        public List<Missile> GetLaunches(List<Missile>? into = null) =>
            Fill<RawMissile, Missile>(into, (sim, _, items, room, count) => C.baddie_get_launches(sim, items, room, count));
    }
}
