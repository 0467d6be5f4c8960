using System;
using System.Collections.Generic;
using System.Text;

namespace Baddie
{
    // Step functions, fitted bodies, routes and graphs.
    public sealed unsafe partial class Sim
    {
        /// <summary>Adds your movement code, for an actor to take with the option <c>controller</c>.</summary>
        public void AddController<TMemory>(string name, StepFunction<TMemory> step) where TMemory : unmanaged =>
            AddController(name, () => new Controller<TMemory>(step ?? throw new ArgumentNullException(nameof(step))), sizeof(TMemory));

        /// <summary>The same, for code that remembers nothing but the body.</summary>
        public void AddController(string name, StepFunction step) =>
            AddController(name, () => new Memoryless(step ?? throw new ArgumentNullException(nameof(step))), 0);

        /// <summary>Hands over what your real controller remembers about an actor.</summary>
        public void SetMemory<TMemory>(uint actor, TMemory memory) where TMemory : unmanaged
        {
            using var sim = Borrow();
            sim.Check(C.baddie_set_memory(sim, actor, &memory, (nuint)sizeof(TMemory)));
        }

        /// <summary>Drops the moves that were proven with step functions. An exception in one does this too.</summary>
        public void ForgetMoves()
        {
            using var sim = Borrow();
            sim.Check(C.baddie_forget_moves(sim));
        }

        /// <summary>Adds a fitter, which learns how a player with a box of this size moves.</summary>
        public void AddFitter(string name, float width, float height)
        {
            using var sim = Borrow();
            using var nameText = new Utf8(name);
            sim.Check(C.baddie_add_fitter(sim, nameText, width, height));
        }

        /// <summary>Frees a fitter. Actors keep the body that it gave them.</summary>
        public void RemoveFitter(string name)
        {
            using var sim = Borrow();
            using var nameText = new Utf8(name);
            sim.Check(C.baddie_remove_fitter(sim, nameText));
        }

        /// <summary>Gives a fitter one physics step.</summary>
        public void FeedFitter(string name, PlayStep step)
        {
            using var sim = Borrow();
            using var nameText = new Utf8(name);
            sim.Check(C.baddie_feed_fitter(sim, nameText, &step));
        }

        /// <summary>Works out the body for the option <c>fitter</c>, or throws with <see cref="Status.Unfit"/>.</summary>
        public Fit FitBody(string name)
        {
            // Other threads may go on with the game meanwhile.
            using var sim = new Lease(handle, takesTurn: false);
            using var nameText = new Utf8(name);
            RawFit raw;
            sim.Check(C.baddie_fit_body(sim, nameText, &raw));
            return raw.Read(handle.Strings);
        }

        /// <summary>The text of a body file for a fitter's last body.</summary>
        public string GetBodyFile(string name) => Encoding.UTF8.GetString(Bytes(C.baddie_get_body_file, name)).TrimEnd('\0');

        /// <summary>Makes the quickest trip with an imagined body. Having no route is not an error.</summary>
        public Route FindRoute(int fromColumn, int fromRow, int toColumn, int toRow, Options? options = null)
        {
            using var sim = Borrow();
            using var keys = new Utf8(options);
            RawRoute raw;
            sim.Check(C.baddie_find_route(sim, fromColumn, fromRow, toColumn, toRow, keys, &raw));
            return raw.Read(handle.Strings);
        }

        /// <summary>The start and every tick of the last route that was found.</summary>
        public List<Waypoint> GetWaypoints(List<Waypoint>? into = null) =>
            Fill<RawWaypoint, Waypoint>(into, (sim, _, items, room, count) => C.baddie_get_waypoints(sim, items, room, count));

        /// <summary>Bakes every move of a platformer body, as bytes to ship with a game.</summary>
        public byte[] BakeGraph(Options? options = null) => Bytes(C.baddie_bake_graph, options?.ToString());

        /// <summary>Takes those bytes, for the same level, body and tick rate.</summary>
        public void AddGraph(ReadOnlySpan<byte> graph, Options? options = null)
        {
            using var sim = Borrow();
            using var keys = new Utf8(options);
            fixed (byte* bytes = graph)
            {
                sim.Check(C.baddie_add_graph(sim, keys, bytes, (nuint)graph.Length));
            }
        }

        /// <summary>Limits the planning of a tick: 6,000 steps by default, and at least 100.</summary>
        public void SetPlanningBudget(int steps)
        {
            using var sim = Borrow();
            sim.Check(C.baddie_set_planning_budget(sim, steps));
        }

        private void AddController(string name, Func<Controller> make, int memorySize)
        {
            using var sim = Borrow();
            using var nameText = new Utf8(name);
            var controller = make();
            var status = C.baddie_add_controller(sim, nameText, Controller.Entry, (void*)controller.User, (nuint)memorySize);
            if (status == Status.Ok)
            {
                handle.Keep(controller);
            }
            else
            {
                controller.Release();
            }
            sim.Check(status);
        }
    }
}
