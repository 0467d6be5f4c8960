using System.Collections.Generic;

namespace Baddie
{
    // Adds, reads and changes players and enemies.
    public sealed unsafe partial class Sim
    {
        /// <summary>Takes the name of a built-in brain or the path of a brain file, and returns the enemy's id.</summary>
        public uint AddEnemy(string brain, int column, int row, Options? options = null) =>
            Add(C.baddie_add_enemy, brain, column, row, options);

        /// <summary>Adds one whom the enemies chase. With a null brain, the game drives it.</summary>
        public uint AddPlayer(string? brain, int column, int row, Options? options = null) =>
            Add(C.baddie_add_player, brain, column, row, options);

        /// <summary>Takes an actor out.</summary>
        public void Remove(uint actor)
        {
            using var sim = Borrow();
            sim.Check(C.baddie_remove(sim, actor));
        }

        /// <summary>Every player and living enemy, in the order added.</summary>
        public List<Actor> GetActors(List<Actor>? into = null) =>
            Fill<RawActor, Actor>(into, (sim, _, items, room, count) => C.baddie_get_actors(sim, items, room, count));

        /// <summary>One player or living enemy.</summary>
        public Actor GetActor(uint actor)
        {
            using var sim = Borrow();
            RawActor raw;
            sim.Check(C.baddie_get_actor(sim, actor, &raw));
            return raw.Read(handle.Strings);
        }

        /// <summary>Sets what an actor with no brain presses, until it is set again.</summary>
        public void Press(uint actor, Intent intent)
        {
            using var sim = Borrow();
            sim.Check(C.baddie_press(sim, actor, &intent));
        }

        /// <summary>Replaces the help that a ship gets.</summary>
        public void SetAssist(uint actor, Options? options = null)
        {
            using var sim = Borrow();
            using var keys = new Utf8(options);
            sim.Check(C.baddie_set_assist(sim, actor, keys));
        }

        /// <summary>Sets an actor's health, up to its most.</summary>
        public void SetHealth(uint actor, ushort health)
        {
            using var sim = Borrow();
            sim.Check(C.baddie_set_health(sim, actor, health));
        }

        /// <summary>Throws an actor from a point. baddie moves it from then on.</summary>
        public void Knock(uint actor, float x, float y, float vx, float vy)
        {
            using var sim = Borrow();
            sim.Check(C.baddie_knock(sim, actor, x, y, vx, vy));
        }

        /// <summary>Makes a noise, for brains within reach of walking to hear on the next tick.</summary>
        public void MakeNoise(float x, float y, float reach)
        {
            using var sim = Borrow();
            sim.Check(C.baddie_make_noise(sim, x, y, reach));
        }

        /// <summary>Sends a signal that a brain file may wait for, to one actor or with null to all.</summary>
        public void Signal(uint? actor, string name)
        {
            using var sim = Borrow();
            using var nameText = new Utf8(name);
            sim.Check(C.baddie_signal(sim, actor ?? 0, nameText));
        }

        /// <summary>What an actor's state changes about it. A game that moves the body should apply that.</summary>
        public Overrides GetOverrides(uint actor)
        {
            using var sim = Borrow();
            RawOverrides raw;
            sim.Check(C.baddie_get_overrides(sim, actor, &raw));
            return raw.Read(handle.Strings);
        }

        private delegate Status Adder(uint sim, byte[]? brain, int column, int row, byte[]? options, uint* actor);

        private uint Add(Adder add, string? brain, int column, int row, Options? options)
        {
            using var sim = Borrow();
            using var brainText = new Utf8(brain);
            using var keys = new Utf8(options);
            uint actor;
            var before = Checkpoint();
            sim.Check(add(sim, brainText, column, row, keys, &actor), before);
            return actor;
        }
    }
}
