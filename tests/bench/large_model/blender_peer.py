"""Blender's side of compare.py: blender --background --python blender_peer.py -- TORUS.obj"""

import resource
import sys
import time

import bpy


def timed(name, operator, **options):
    began = time.perf_counter()
    operator(**options)
    print(f"{name}\t{(time.perf_counter() - began) * 1000:.2f}")


def decimate(polygons):
    """The modifier's ratio counts triangles, and the torus has two for each quad."""
    torus = bpy.context.scene.objects[0]
    modifier = torus.modifiers.new("Decimate", "DECIMATE")
    modifier.ratio = polygons / (2 * len(torus.data.polygons))
    left = len(torus.evaluated_get(bpy.context.evaluated_depsgraph_get()).data.polygons)
    torus.modifiers.remove(modifier)
    if left > polygons * 1.01:
        sys.exit("the Decimate modifier did not run")


path = sys.argv[-1]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.wm.obj_import(filepath=path)
timed("save .obj", bpy.ops.wm.obj_export, filepath=path + ".blender.obj", export_normals=False, export_uv=False)
bpy.context.view_layer.objects.active = bpy.context.scene.objects[0]
bpy.ops.object.mode_set(mode="EDIT")
bpy.ops.mesh.select_all(action="SELECT")
print(f"window MB\t{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6:.0f}")
timed("move", bpy.ops.transform.translate, value=(1, 2, 3))
timed("weld", bpy.ops.mesh.remove_doubles)
timed("orient", bpy.ops.mesh.normals_make_consistent)
timed("triangulate", bpy.ops.mesh.quads_convert_to_tris)
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.wm.obj_import(filepath=path)
quads = len(bpy.context.scene.objects[0].data.polygons)
timed("decimate to half", decimate, polygons=quads // 2)
timed("decimate to a hundredth", decimate, polygons=quads // 100)
