"""Blender's side of compare.py: blender --background --python blender_peer.py -- TORUS.obj"""

import resource
import sys
import time

import bpy


def timed(name, operator, **options):
    began = time.perf_counter()
    operator(**options)
    print(f"{name}\t{(time.perf_counter() - began) * 1000:.2f}")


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
